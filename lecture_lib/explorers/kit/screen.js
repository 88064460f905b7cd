// The browser's half of Screen in frame.py.
const HANDLE = ".noUi-handle, .ui-slider-handle"; // ipywidgets 8, and Colab's 7

function render({ model, el }) {
  const image = el.appendChild(document.createElement("img"));
  const readout = el.appendChild(document.createElement("p"));
  el.classList.add("ll-screen");
  image.alt = model.get("alt");
  image.width = model.get("width");
  readout.setAttribute("aria-live", "polite");

  function showImage() {
    image.src = `data:image/jpeg;base64,${model.get("image")}`;
  }
  function showReadout() {
    readout.textContent = model.get("readout");
    el.classList.toggle("ll-failed", model.get("failed"));
  }
  model.on("change:image", showImage);
  // A read-out waits for its picture, so that the page is drawn once and the two always agree.
  const unlessLoading = () => queueMicrotask(() => image.complete && showReadout());
  model.on("change:readout", unlessLoading);
  model.on("change:failed", unlessLoading);
  image.addEventListener("load", showReadout);
  showImage();
  showReadout();

  image.tabIndex = -1; // so that keys pressed after a click on it are not taken for the cell's
  if (model.get("clickable")) {
    image.style.cursor = "crosshair";
    image.onclick = ({ offsetX, offsetY }) =>
      model.send({ click: [offsetX / image.clientWidth, 1 - offsetY / image.clientHeight] });
  }

  // The controls are separate widgets, which reach the page in their own time.
  const mendSliders = () => {
    const sliders = [...(el.closest(".ll-explorer")?.querySelectorAll(".widget-slider") ?? [])];
    sliders.forEach(mendHandle);
    sliders
      .filter((slider) => slider.matches(".ll-steps"))
      .forEach((slider, steps) => mendBox(slider, (typed) => model.send({ steps, typed })));
  };
  image.onload = mendSliders;

  let pixels, settling;
  function tellSize() {
    const across = Math.round(image.getBoundingClientRect().width * devicePixelRatio);
    if (across && across !== pixels) model.send({ pixels: (pixels = across) });
  }
  function resized() {
    mendSliders();
    clearTimeout(settling);
    settling = setTimeout(tellSize, pixels ? 100 : 0); // once, after a drag of the window's edge
  }
  const shown = new ResizeObserver(resized);
  shown.observe(el);
  addEventListener("resize", resized); // a slide is scaled, which no observer sees
  return () => (shown.disconnect(), removeEventListener("resize", resized));
}

// ipywidgets leaves a handle nameless for screen readers, and without the focus after a drag.
function mendHandle(slider) {
  const handle = slider.querySelector(HANDLE);
  handle?.setAttribute("aria-label", slider.querySelector("label").textContent);
  slider.querySelector(".slider-container").onpointerup = () => handle.focus({ preventScroll: true });
}

// ipywidgets lets one type beside a stepped slider, but ignores what is typed.
function mendBox(slider, send) {
  const box = slider.querySelector(".widget-readout");
  box.onbeforeinput = () => void (box.dataset.before ??= box.textContent);
  box.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    slider.querySelector(HANDLE).focus();
  };
  box.onblur = () => {
    if (!("before" in box.dataset)) return;
    send(box.textContent);
    box.textContent = box.dataset.before; // until Python names the step
    delete box.dataset.before;
  };
}

export default { render };

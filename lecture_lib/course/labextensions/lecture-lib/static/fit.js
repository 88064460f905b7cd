// Makes a slide's pictures, listings and tables as large as fits. Live and exported slides share
// it, as a plain script because a page opened from disk cannot load a module.
window.fitSlide = (slide, cells) => {
  cells[0]?.querySelector(":is(h1, h2, h3):first-child")?.classList.add("ll-title");
  const { paddingTop, paddingBottom } = getComputedStyle(slide);
  const room = slide.clientHeight - parseFloat(paddingTop) - parseFloat(paddingBottom);
  const narrow = (selector) => () =>
    cells
      .flatMap((cell) => [...cell.querySelectorAll(selector)])
      .every((part) => part.scrollWidth <= part.clientWidth + 2);
  // Not on the slide, which in JupyterLab holds the whole notebook, all to be styled again.
  const set = (name, value) => cells.forEach((cell) => cell.style.setProperty(name, value));

  // The largest value of a CSS variable, from 0.3 to 1, at which `fits` holds.
  function enlarge(name, fits) {
    let [low, high] = [0.3, 1];
    for (let size = high; high - low > 0.01; size = (low + high) / 2) {
      set(name, size);
      if (fits()) low = size;
      else high = size;
    }
    set(name, low);
  }
  set("--ll-down", 1);
  enlarge("--ll-across", narrow("pre, :has(> table)"));
  enlarge("--ll-maths", narrow("mjx-container[display]"));
  enlarge("--ll-down", () => cells.reduce((sum, cell) => sum + cell.offsetHeight, 0) <= room);
};

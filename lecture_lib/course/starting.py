"""Opening a working copy of the lessons in JupyterLab."""

from pathlib import Path
from typing import Any

from jupyter_server import serverapp
from jupyterlab.labapp import LabApp

from lecture_lib.course.kernel import ReadyKernels
from lecture_lib.course.lessons import DEFAULT_FOLDER, FIRST_LESSON, LAB_EXTENSIONS

NEWS_PLUGIN = "@jupyterlab/apputils-extension:announcements"
# The homework extra brings these, with menus and buttons that have nothing to do with a lesson.
UNUSED_PLUGINS = ["@jupyter/nbgrader", "@jupyter-notebook/lab-extension"]
NBGRADER_SERVERS = ["assignment_list", "course_list", "formgrader", "validate_assignment"]
UNUSED_SERVERS = ["notebook", *(f"nbgrader.server_extensions.{name}" for name in NBGRADER_SERVERS)]


def split_arguments(arguments: list[str]) -> tuple[Path, list[str]]:
    """Tell the folder from JupyterLab's options: in `--port 9000`, 9000 is no folder."""
    switches = {*LabApp.flags, *serverapp.flags}
    folders: list[str] = []
    options: list[str] = []
    value_expected = False
    for argument in arguments:
        is_option = argument.startswith("-")
        (options if is_option or value_expected else folders).append(argument)
        value_expected = is_option and "=" not in argument and argument.lstrip("-") not in switches
    if len(folders) > 1:
        raise ValueError(f"Name one folder, not {folders}. Put quotes round a name with spaces.")
    return Path(folders[0] if folders else DEFAULT_FOLDER).expanduser(), options


def open_lab(folder: Path, options: list[str]) -> None:
    """Serve `folder` until interrupted. Jupyter's token and its loopback address stay on."""
    kernels = f"{ReadyKernels.__module__}.{ReadyKernels.__name__}"
    settings = {
        "--ServerApp.root_dir": folder.resolve(),
        "--LabApp.default_url": f"/lab/tree/{FIRST_LESSON}",
        "--ServerApp.allow_root": True,  # in a container, root is often the only user
        "--ServerApp.kernel_spec_manager_class": kernels,
        "--LabApp.extra_labextensions_path": LAB_EXTENSIONS,  # a checkout's, as it stands now
        # Left alone, each of these three would ask the network for something.
        "--LabApp.news_url": None,
        "--LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager": "readonly",
    }
    given = {option.partition("=")[0] for option in options}  # Jupyter refuses a repeated setting
    defaults = [f"{name}={value}" for name, value in settings.items() if name not in given]
    defaults += [f"--ServerApp.jpserver_extensions={name}=False" for name in UNUSED_SERVERS]
    server = LabApp.initialize_server(defaults + options)
    server.web_app.settings["page_config_hook"] = _without_clutter
    server.start()


def _without_clutter(handler: object, page: dict[str, Any]) -> dict[str, Any]:
    """Even with the news off, JupyterLab would cover the lesson with an offer to subscribe."""
    return page | {
        "disabledExtensions": [*page["disabledExtensions"], NEWS_PLUGIN, *UNUSED_PLUGINS]
    }

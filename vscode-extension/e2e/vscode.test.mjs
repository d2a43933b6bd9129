// An author's day in VS Code, with the extension as it is shipped. The subjects share one window.

import "./vscode/typing.mjs";
import "./vscode/lab.mjs";
import "./vscode/workbench.mjs";
import "./vscode/navigation.mjs";
import "./vscode/reading.mjs";
import "./vscode/pliego.mjs";
import "./vscode/sidecars.mjs";
import "./vscode/film.mjs";
import "./vscode/materia.mjs";
import "./vscode/laminas.mjs";
import "./vscode/showcase.mjs";
import "./vscode/pinning.mjs";
import "./vscode/exporting.mjs";
import "./vscode/walkthrough.mjs";
import "./vscode/server.mjs";

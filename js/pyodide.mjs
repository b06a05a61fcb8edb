// Runs the Python on standard input under Pyodide, with the package importable. For the tests.
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const code = await text(process.stdin);
const pyodide = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
const folder = fileURLToPath(new URL("../spider_widget", import.meta.url));
pyodide.mountNodeFS(`${pyodide.FS.cwd()}/spider_widget`, folder);
await pyodide.runPythonAsync(code);

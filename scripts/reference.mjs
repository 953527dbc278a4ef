// Makes the tests' expected values again.
import { installPython } from "./lib/python.mjs";
import { run } from "./lib/shell.mjs";

run(installPython(), ["tests/reference/make.py"]);

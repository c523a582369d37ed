// The tests that are about the static site alone, in one process so that they share a browser.

import "./hosting.js";
import "./workers.js";
import "./storage.js";
import "./answers.js";

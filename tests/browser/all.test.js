// Every end-to-end test, in one process so that they share a server and a browser.

import "./playing.js";
import "./entering.js";
import "./solving.js";
import "./comparing.js";
import "./access.js";

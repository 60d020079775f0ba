// One file imports them all, so that they share one server and one browser.

import "./controls.js";
import "./display.js";
import "./rooms.js";
import "./saves.js";

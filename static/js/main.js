import "./morph.js";
import "./sending.js";
import "./autosave.js";
import "./clicks.js";
import "./filter.js";
import "./notices.js";
import "./small-comforts.js";

import "./morph.js";
import "./saving.js";
import "./clicks.js";
import "./filter.js";
import "./notices.js";
import "./small-comforts.js";

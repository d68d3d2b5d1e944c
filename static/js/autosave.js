// Forms with [data-autosave] save on each change; those with [data-autosave=typing], on each pause too.

const PAUSE = 700;
const timers = new Map();

export function isEdited(field) {
  if (field.tagName !== "SELECT") return field.value !== field.defaultValue;
  return field.value !== ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
}

export function isSavePending(form) {
  return form.hasAttribute("data-unsaved") || [...form.querySelectorAll("input, textarea, select")].some(isEdited);
}

function cancelPause(form) {
  clearTimeout(timers.get(form));
  timers.delete(form);
}

function saveAfterPause(form) {
  cancelPause(form);
  form.dataset.state = "saving";
  timers.set(form, setTimeout(() => form.requestSubmit(), PAUSE));
}

document.addEventListener("submit", ({ target }) => cancelPause(target), true);
document.addEventListener("focusout", ({ target: { form } }) => timers.has(form) && form.requestSubmit());
document.addEventListener("input", ({ target: { form } }) => form?.dataset.autosave === "typing" && saveAfterPause(form));

// Arrowing through a closed list "chooses" each option on the way, and those must not all be saved.
let isBrowsing = false;
document.addEventListener("keydown", ({ key }) => (isBrowsing = !["Enter", "Tab"].includes(key)));
document.addEventListener("pointerdown", () => (isBrowsing = false));

document.addEventListener("change", ({ target }) => {
  const form = target.form;
  if (!form?.matches("[data-autosave]")) return;
  const prompt = target.selectedOptions?.[0].dataset.prompt;
  if (prompt) {
    cancelPause(form);
    const name = Object.assign(form.elements.namedItem("name"), { placeholder: prompt, value: "" });
    if (!isBrowsing) name.focus();
  } else if (target.tagName === "SELECT" && isBrowsing) {
    saveAfterPause(form);
  } else if (isSavePending(form)) {
    form.requestSubmit();
  }
});

const failed = () => [...document.querySelectorAll("[data-autosave][data-state=failed]")];

function retry() {
  for (const form of failed()) {
    form.dataset.state = "saving";
    form.requestSubmit();
  }
}

addEventListener("online", retry);
document.addEventListener("rollbook:saved", () => {
  retry();
  for (const form of timers.keys()) form.dataset.state = "saving"; // More was typed in the meantime.
});

addEventListener("beforeunload", (event) => {
  if (failed().length || [...document.querySelectorAll("[data-autosave=typing]")].some(isSavePending)) event.preventDefault();
});

// Whatever was changed before this script arrived. htmx is listening only once the page has loaded.
addEventListener("load", () => {
  for (const form of document.querySelectorAll("[data-autosave]:not([data-unsaved], [data-state])")) {
    if (isSavePending(form)) saveAfterPause(form);
  }
});

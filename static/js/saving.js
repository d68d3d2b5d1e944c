// Sending forms in place: what is sent, autosave, and saying so loudly when a save fails.

const TYPING_PAUSE = 700;
const FAILURES = {
  0: "Not saved: Rollbook cannot be reached. Check your connection and try again. What you typed is still here.",
  401: "Not saved: you are signed out. Sign in again in another tab, copy what you typed, and reload this page.",
  403: "Not saved: this page is out of date, or you may no longer change this. Copy what you typed, and reload.",
  404: "Not saved: this has been deleted, or is no longer yours.",
};

export const lastSent = { form: null, values: new Map() };
const pressed = new WeakMap();
const timers = new Map();
let isSending = false;
let destination = null;

export function isEdited(field) {
  if (field.tagName !== "SELECT") return field.value !== field.defaultValue;
  return field.value !== ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
}

export function isSavePending(form) {
  return form.hasAttribute("data-unsaved") || [...form.querySelectorAll("input, textarea, select")].some(isEdited);
}

// Requests wait their turn, and htmx reads a form only when its turn comes. By then a Buy button may
// hold the next price, so a button sends what it held when pressed. An autosave wants the latest.
document.addEventListener("submit", (event) => {
  const form = event.target;
  clearTimeout(timers.get(form));
  timers.delete(form);
  if (!form.matches("[data-autosave]")) pressed.set(event, new FormData(form, event.submitter));
}, true);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (pressed.has(detail.triggeringEvent)) detail.parameters = pressed.get(detail.triggeringEvent);
});

function saveAfterPause(form) {
  form.dataset.state = "saving";
  clearTimeout(timers.get(form));
  timers.set(form, setTimeout(() => form.requestSubmit(), TYPING_PAUSE));
}

document.addEventListener("input", ({ target: { form } }) => form?.dataset.autosave === "typing" && saveAfterPause(form));

// Arrowing through a closed list "chooses" each option on the way, and those must not all be saved.
let isBrowsing = false;
document.addEventListener("keydown", ({ key }) => (isBrowsing = !["Enter", "Tab"].includes(key)));
document.addEventListener("pointerdown", () => (isBrowsing = false));
document.addEventListener("focusout", ({ target: { form } }) => timers.has(form) && form.requestSubmit());

document.addEventListener("change", ({ target }) => {
  const form = target.form;
  if (!form?.matches("[data-autosave]")) return;
  const prompt = target.selectedOptions?.[0].dataset.prompt;
  if (prompt) {
    clearTimeout(timers.get(form));
    timers.delete(form);
    const name = Object.assign(form.elements.namedItem("name"), { placeholder: prompt, value: "" });
    if (!isBrowsing) name.focus();
  } else if (target.tagName === "SELECT" && isBrowsing) {
    saveAfterPause(form);
  } else if (isSavePending(form)) {
    form.requestSubmit();
  }
});

document.addEventListener("htmx:beforeRequest", ({ detail: { elt: form, xhr } }) => {
  isSending = true;
  lastSent.form = form;
  lastSent.values = new Map([...form.elements].map((field) => [field, field.value]));
  form.dataset.state = "saving";
  // On the request itself, since htmx's own events are lost when a swap removes the form.
  xhr.addEventListener("loadend", () => finished(form, xhr.status));
});

function finished(form, status) {
  const saved = status === 200;
  form.dataset.state = saved ? (timers.has(form) ? "saving" : "saved") : "failed";
  document.getElementById("trouble").textContent = saved
    ? ""
    : (FAILURES[status] ?? "Not saved: the server had a problem. Try again.");
  if (!saved || document.querySelector("[data-unsaved], .notice.error")) destination = null;
  // If another request was waiting, htmx has already started it.
  isSending = Boolean(document.querySelector(".htmx-request"));
  if (!isSending && destination) location.assign(destination);
}

// Following a link in mid-save would cancel the save, so the link waits.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link && isSending && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    destination = link.href;
  }
});

const unsavedText = () => [...document.querySelectorAll("[data-autosave=typing]")].filter(isSavePending);

addEventListener("beforeunload", (event) => {
  if (unsavedText().length) event.preventDefault();
});
addEventListener("online", () => unsavedText().forEach((form) => form.requestSubmit()));

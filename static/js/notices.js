// Good news fades by itself. Errors, and notices that offer an undo, stay until dismissed.

const READING_TIME = 6000;
const notices = document.getElementById("notices");

export function tell(text) {
  const notice = Object.assign(document.createElement("div"), { className: "notice" });
  notice.append(Object.assign(document.createElement("p"), { textContent: text }));
  notices.replaceChildren(notice);
  fadeLater();
}

function fadeLater() {
  for (const notice of notices.querySelectorAll(".notice:not(.error, :has(form))")) {
    setTimeout(() => notice.remove(), READING_TIME);
  }
}

notices.addEventListener("click", ({ target }) => target.closest("[data-dismiss]")?.closest(".notice").remove());
document.addEventListener("htmx:afterSwap", fadeLater);
fadeLater();

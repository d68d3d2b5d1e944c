// A page with [data-watch] asks whether anything has changed, and if so fetches itself again.

import { catchUp } from "./morph.js";
import { isBusy } from "./sending.js";

const EVERY = 700;
const PATIENCE = 8000;
const page = document.getElementById("page");
const lost = document.getElementById("lost");
let newest = 0; // An answer to anything but the newest request would put an older page back.

// Told why it is asked, the server keeps its notices for a page that will show them, and serves people first.
const get = (address, why) =>
  fetch(address, { headers: { "HX-Request": "true", Live: why }, signal: AbortSignal.timeout(PATIENCE) });

export async function show(address, why = "asked") {
  const serial = ++newest;
  page.dataset.address = address;
  const response = await get(address, why);
  const text = await response.text();
  if (serial !== newest || isBusy()) return;
  if (response.status >= 500) throw new Error(response.statusText);
  if (!response.ok) {
    delete page.dataset.watch;
    lost.textContent = "This page is no longer live: you are signed out, or it is gone. Reload it.";
    return;
  }
  catchUp(page, new DOMParser().parseFromString(text, "text/html").getElementById("page"));
}

async function poll() {
  if (page.dataset.watch && !document.hidden && !isBusy()) {
    try {
      const { status } = await get(page.dataset.watch, "polling");
      if (status >= 500) throw new Error(status);
      lost.textContent = "";
      if (status !== 204 && !isBusy()) await show(page.dataset.address, "catching-up");
    } catch {
      lost.textContent = "Connection lost. This page will catch up when it is back.";
    }
  }
  setTimeout(poll, EVERY);
}

document.addEventListener("htmx:beforeRequest", () => (newest += 1));

// A form that leads to another live page, as a roll does to its result, moves the address bar there.
document.addEventListener("htmx:afterSwap", () => {
  const { address } = page.dataset;
  if (!address || address === location.pathname + location.search) return;
  history.replaceState(null, "", address);
  if (document.querySelector(".notice.error")) return;
  scrollTo(0, 0);
  document.querySelector("[data-show]")?.focus();
});

setTimeout(poll, EVERY);

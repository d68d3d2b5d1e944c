// An award's totals follow its form. The server does the sum, since each game has its own.

import { fetchPart } from "./jobs.js";

const awardees = document.getElementById("awardees");
const form = awardees?.closest("form");
let newest = 0;

form?.addEventListener("input", async ({ target }) => {
  if (target.type === "text") return;
  const serial = ++newest;
  const body = new URLSearchParams([...new FormData(form), ["preview", ""]]);
  const fresh = await fetchPart(location.href, "awardees", { method: "POST", body }).catch(() => null);
  if (serial !== newest) return;
  for (const total of awardees.querySelectorAll("output")) {
    const amount = fresh?.querySelector(`#${total.id}`)?.textContent ?? "?";
    if (total.value !== amount) total.value = amount; // A screen reader would say it again.
  }
});

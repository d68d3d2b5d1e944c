// Following a long job. Not through htmx, whose queue is for saves and must not wait for this.

const PAUSE = 600;

/** The element with this id, as the server would show it now. */
export async function fetchPart(url, id, options) {
  const response = await fetch(url, { headers: { Live: "asked" }, ...options });
  const part = new DOMParser().parseFromString(await response.text(), "text/html").getElementById(id);
  if (!part) throw new Error(`${url} answered ${response.status}`);
  return part;
}

async function follow() {
  const job = document.querySelector("#job[data-running]");
  if (job) {
    try {
      show(job, await fetchPart(location.href, "job"));
    } catch {
      job.querySelector("#job-doing")?.replaceChildren("No news from Rollbook. Trying again…");
    }
  }
  setTimeout(follow, PAUSE);
}

function show(job, fresh) {
  if (job.innerHTML === fresh.innerHTML) return; // A screen reader would say it all again.
  job.toggleAttribute("data-running", fresh.hasAttribute("data-running"));
  job.replaceChildren(...fresh.childNodes);
  job.querySelector("[data-when-ready]")?.click();
}

setTimeout(follow, PAUSE);

// What plain forms cannot do: speak a swap, keep the focus, and report a failed request.
// Every page works without this file.
"use strict";

const announcer = document.getElementById("announcer");
const trouble = document.getElementById("trouble");
let retry = null;

document.documentElement.classList.add("scripted");

// Days of practice follow the learner's own clock.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `time_zone=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;

// Logging in from another tab changes the token under an open page. Otherwise the page keeps its
// own, by which the server knows a form that is sent twice.
const cookieToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
const tokenAtFirst = cookieToken();
function refreshToken(form, always = false) {
  const token = cookieToken();
  const field = form?.elements.csrfmiddlewaretoken;
  if (token && field && (always || token !== tokenAtFirst)) field.value = token;
}
document.addEventListener("submit", (event) => refreshToken(event.target), true);
document.addEventListener("htmx:confirm", (event) => {
  refreshToken(event.target.closest("form"), true);
});

// A round is served at a plain address, which would not bring its first question back.
const here = document.querySelector("[data-here]")?.dataset.here;
if (here) history.replaceState(history.state, "", here);

// The link to the other language leads to the place that the address now names.
function followAddress() {
  for (const link of document.querySelectorAll("a[hreflang]")) {
    link.href = location.pathname.replace(/^\/[^/]+/, `/${link.hreflang}`) + location.search;
  }
}
for (const name of ["htmx:pushedIntoHistory", "htmx:replacedInHistory"]) {
  document.addEventListener(name, followAddress);
}

// Speaking: each [data-announce] in a swap is read out once, with cards by their names.
function spoken(element) {
  const copy = element.cloneNode(true);
  copy.querySelectorAll("a, button, noscript, [aria-hidden]").forEach((each) => each.remove());
  copy.querySelectorAll("[role=img]").forEach((each) => {
    each.replaceWith(` ${each.getAttribute("aria-label")} `);
  });
  return copy.textContent.replace(/\s+/g, " ").trim();
}

function announce(root) {
  const parts = root.matches("[data-announce]") ? [root] : root.querySelectorAll("[data-announce]");
  const line = document.createElement("p");
  line.textContent = [...parts].map(spoken).join(" ");
  parts.forEach((part) => part.removeAttribute("data-announce"));
  if (!line.textContent) return;
  // Added, not replaced, so that a hint does not cut off the move before it.
  announcer.append(line);
  setTimeout(() => line.remove(), 30000);
}

// Pointing: the cards that a hint names light up, once the other players' cards have arrived.
async function point() {
  const table = document.getElementById("table");
  const hint = table?.querySelector("[data-hint]")?.dataset;
  if (!hint) return;
  await Promise.allSettled(table.getAnimations({ subtree: true }).map((each) => each.finished));
  const places = { ".hand": hint.inHand, ".cross:not(.finished)": hint.inTrick };
  for (const [place, codes] of Object.entries(places)) {
    for (const code of codes.split(" ")) {
      table.querySelector(`${place} [data-card="${code}"]`)?.parentElement.classList.add("lit");
    }
  }
  const advised = hint.hint.split(" ");
  table.querySelectorAll(".board [data-move]").forEach((move) => {
    const place = advised.indexOf(move.dataset.move);
    move.classList.toggle("advised", place >= 0);
    if (place >= 0) advised.splice(place, 1);
  });
}
point();

// On a phone the buttons may be a screen below the felt: show what they have changed.
function bringIntoSight(table, old) {
  if (table.dataset.step !== old.dataset.step) {
    if (table.getBoundingClientRect().top < 0) table.scrollIntoView();
  } else {
    const answer = table.querySelector(".drawer") ?? table.querySelector(".side > .note");
    answer?.scrollIntoView({ block: "nearest" });
  }
}

document.addEventListener("htmx:afterSwap", (event) => {
  announce(event.target);
  point();
  if (event.target.id === "table") bringIntoSight(event.target, event.detail.target);
  // htmx restores the focus by id; this is for a control that is gone.
  if (document.activeElement === document.body && event.detail.requestConfig?.triggeringEvent) {
    const next = event.target.querySelector("[data-focus]") ?? event.target;
    if (next.tabIndex < 0) next.tabIndex = -1;
    next.focus({ preventScroll: next.closest("#table") !== null });
  }
});

// Failures: htmx swaps nothing on an error, so say what happened and offer the same request again.
function report(event, message) {
  const { elt, verb, path, formData } = event.detail.requestConfig;
  retry = () => {
    if (!elt.isConnected) return location.reload();
    const form = elt.closest("form");
    refreshToken(form, true);
    const values = {};
    for (const name of formData.keys()) values[name] = formData.getAll(name);
    if (form?.elements.csrfmiddlewaretoken) {
      values.csrfmiddlewaretoken = form.elements.csrfmiddlewaretoken.value;
    }
    htmx.ajax(verb, path, { source: elt, values, event: new Event("retry") });
  };
  trouble.hidden = false;
  trouble.setAttribute("role", "alert");
  trouble.querySelector("p").textContent = message;
  trouble.querySelector("button").focus();
}

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, (event) => report(event, trouble.dataset.offline));
}
document.addEventListener("htmx:responseError", (event) => {
  const page = new DOMParser().parseFromString(event.detail.xhr.responseText, "text/html");
  report(event, page.querySelector("[data-problem]")?.textContent.trim() ?? trouble.dataset.failed);
});
document.addEventListener("htmx:beforeSwap", (event) => {
  if (event.detail.shouldSwap) trouble.hidden = true;
});
trouble.querySelector("button").addEventListener("click", () => {
  trouble.hidden = true;
  retry();
});

// Back may bring a table out of the browser's memory, and the game may have moved on.
addEventListener("pageshow", (event) => {
  if (event.persisted && document.getElementById("table")) location.reload();
});

document.addEventListener("click", (event) => {
  // A tap on the felt brings the remaining cards at once.
  if (event.target.closest(".arena") && !event.target.closest("button")) {
    document.getElementById("table").classList.remove("moving");
  }
  if (event.target.closest("[data-print]")) print();
  const button = event.target.closest("[data-copy]");
  if (button) copy(document.getElementById(button.dataset.copy), button);
});

// The clipboard's own interface exists only over HTTPS, so not on a home network.
async function copy(field, button) {
  field.focus();
  field.select();
  const written = navigator.clipboard?.writeText(field.value);
  const done = (await written?.then(() => true, () => false)) || document.execCommand("copy");
  button.textContent = done ? button.dataset.done : trouble.dataset.uncopied;
  const line = Object.assign(document.createElement("p"), { textContent: button.textContent });
  announcer.append(line);
}

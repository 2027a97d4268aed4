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

// A shared table draws the same notice many times: it is read again only once it has been gone.
const standing = () => new Set([...document.querySelectorAll("[data-once]")].map((each) => each.dataset.once));
let heard = standing();

function announce(root) {
  const parts = root.matches("[data-announce]") ? [root] : root.querySelectorAll("[data-announce]");
  const line = document.createElement("p");
  const fresh = [...parts].filter((part) => !heard.has(part.dataset.once));
  if (parts.length || root.matches("#company, #table")) heard = standing();
  line.textContent = fresh.map(spoken).join(" ");
  parts.forEach((part) => part.removeAttribute("data-announce"));
  if (!line.textContent) return;
  // Added, not replaced, so that a hint does not cut off the move before it.
  announcer.append(line);
  setTimeout(() => line.remove(), 30000);
}

// As much of it as fits, from its top. A screen may be small, and its text large.
function reveal(element) {
  const { top, bottom, height } = element.getBoundingClientRect();
  if (top >= 0 && bottom <= innerHeight) return;
  element.scrollIntoView({ block: height > innerHeight ? "start" : "nearest" });
}

document.addEventListener("htmx:afterSwap", (event) => {
  announce(event.target);
  // htmx restores the focus by id; this is for a control that is gone.
  const { triggeringEvent, elt } = event.detail.requestConfig ?? {};
  const acted = triggeringEvent || elt?.hasAttribute("data-forced");
  if (document.activeElement === document.body && acted && !event.target.matches(".state")) {
    const next = event.target.querySelector("[data-focus]") ?? event.target;
    if (next.tabIndex < 0) next.tabIndex = -1;
    next.focus({ preventScroll: next.closest("#table") !== null });
  }
});

// After htmx's own scrolling, so that the feedback on an answer is what stays in sight.
document.addEventListener("htmx:afterSettle", (event) => {
  const { target } = event;
  const feedback = target.matches("[data-feedback]") ? target : target.querySelector("[data-feedback]");
  if (feedback) requestAnimationFrame(() => reveal(feedback));
});
const feedback = document.querySelector("[data-feedback]");
if (feedback) addEventListener("load", () => reveal(feedback));

// Failures: htmx swaps nothing on an error, so say what happened and offer the same request again.
function report(event, message) {
  const { elt, verb, path, formData } = event.detail.requestConfig;
  if (elt.hasAttribute("data-poll")) return;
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
  const polled = event.detail.requestConfig.elt.hasAttribute("data-poll");
  if (event.detail.shouldSwap && !polled) trouble.hidden = true;
});
trouble.querySelector("button").addEventListener("click", () => {
  trouble.hidden = true;
  retry();
});

document.addEventListener("click", (event) => {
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

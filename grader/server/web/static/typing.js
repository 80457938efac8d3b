// Keep what is typed in a form[data-keep] in this browser, until the server confirms that it is saved.
// It is kept for one person only: when someone else signs in, it is erased.
(() => {
  "use strict";
  const { typist } = document.body.dataset;
  const PREFIX = "typed ";
  const OWN = `${PREFIX}${typist} `;
  const WEEK = 7 * 24 * 3600 * 1000;
  const fields = (form) => [...form.elements].filter((field) => field.name && field.matches("textarea, select, input:not([type=hidden], [type=file], [type=password])"));
  const isTick = (field) => field.type === "checkbox" || field.type === "radio";
  // The rows of a matching question share a name.
  const place = (field) => [...(field.form.elements[field.name] instanceof RadioNodeList ? field.form.elements[field.name] : [field])].indexOf(field);
  const nameOf = (field) => `${field.name}=${isTick(field) ? field.value : place(field)}`;
  const valueOf = (field) => (isTick(field) ? field.checked : field.value);

  function forgetSaved() {
    const isConfirmed = document.querySelector("main > .alert.passed[role=status]");
    if (isConfirmed && sessionStorage.sent) localStorage.removeItem(sessionStorage.sent);
    delete sessionStorage.sent;
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
      if (!key.startsWith(OWN) || Date.now() - JSON.parse(localStorage[key]).at > WEEK) localStorage.removeItem(key);
    }
  }

  function keep(form) {
    const key = OWN + form.dataset.keep;
    const store = () => {
      if (localStorage.typist !== typist) return;
      const values = Object.fromEntries(fields(form).map((field) => [nameOf(field), valueOf(field)]));
      localStorage[key] = JSON.stringify({ at: Date.now(), values });
    };
    const kept = JSON.parse(localStorage[key] ?? "{}").values ?? {};
    const changed = fields(form).filter((field) => nameOf(field) in kept && kept[nameOf(field)] !== valueOf(field));
    for (const field of changed) {
      field[isTick(field) ? "checked" : "value"] = kept[nameOf(field)];
      field.closest("details")?.setAttribute("open", "");
    }
    if (changed.length) {
      const note = Object.assign(document.createElement("p"), { className: "alert waiting", textContent: "This is what you typed before. It is not saved yet." });
      form.prepend(note);
    } else if ("unsaved" in form.dataset) store();
    form.addEventListener("input", store);
    form.addEventListener("submit", () => {
      store();
      sessionStorage.sent = key;
    });
  }

  // A page from the browser's memory, or in a tab left open, may be the last person's.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  if (!typist) return;
  addEventListener("storage", ({ key, newValue }) => key === "typist" && newValue && newValue !== typist && location.replace("/"));

  try {
    localStorage.typist = typist;
    forgetSaved();
    document.querySelectorAll("form[data-keep]").forEach(keep);
  } catch {
    // A browser that refuses storage can still send the form.
  }
})();

// The class report: sort and search the table, and open one student's feedback.
(() => {
  "use strict";
  const byId = (id) => document.getElementById(id);
  const table = byId("class-table");
  if (!table) return;
  const body = table.tBodies[0];
  const rows = [...body.rows]; // in their first order, which data-row numbers refer to
  const [search, picked, dialog] = ["search", "picked", "student"].map(byId);

  // "jose" finds José, and "lucja" Łucja.
  const letters = JSON.parse(search.dataset.letters);
  const spelt = (text) => Array.from(text.toLowerCase(), (letter) => letters[letter] ?? letter).join("");
  const plain = (text) => spelt(text).normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("_", " ");
  const texts = rows.map((row) => plain([...row.cells].map((cell) => cell.textContent).join(" ")));
  let only = null;

  function filter() {
    const words = plain(search.value).split(/\s+/);
    rows.forEach((row, n) => {
      row.hidden = only?.has(n) === false || !words.every((word) => texts[n].includes(word));
    });
    picked.hidden = !only;
    const shown = rows.filter((row) => !row.hidden).length;
    byId("shown").textContent = shown < rows.length ? `${shown} of ${rows.length} shown` : "";
  }

  function pick(button) {
    only = new Set(button.dataset.rows.trim().split(" ").map(Number));
    picked.textContent = `${button.dataset.topic} ✕`;
    picked.ariaLabel = `Showing only ${button.dataset.topic}. Show everyone`;
    search.value = "";
    filter();
    byId("students").scrollIntoView();
    picked.focus();
  }

  function sort(heading) {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of heading.parentElement.cells) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    const collator = new Intl.Collator(undefined, { numeric: true });
    const compare = heading.classList.contains("number")
      ? (a, b) => a.dataset.value - b.dataset.value
      : (a, b) => collator.compare(a.textContent, b.textContent);
    const cells = rows.map((row) => row.cells[heading.cellIndex]).sort((a, b) => sign * compare(a, b));
    body.replaceChildren();
    for (const cell of cells) body.append(cell.parentElement);
  }

  let feedback, pieces, current;

  function open(row) {
    // A piece that several students have is stored once, and then referred to by its number.
    feedback ??= JSON.parse(byId("feedback-data").textContent);
    pieces ??= feedback.flat().filter((piece) => typeof piece === "string");
    const link = row.querySelector("a");
    const own = feedback[link.dataset.row].map((piece) => (typeof piece === "string" ? piece : pieces[piece]));
    byId("student-name").textContent = link.textContent;
    byId("student-total").textContent = row.cells[1].textContent;
    byId("student-record").href = link.href;
    byId("student-feedback").innerHTML = own.join("");
    current = row;
    if (!dialog.open) dialog.showModal();
    byId("student-feedback").scrollTop = 0;
  }

  function step(by) {
    const shown = [...body.rows].filter((row) => !row.hidden || row === current);
    open(shown.at((shown.indexOf(current) + by) % shown.length));
  }

  search.addEventListener("input", filter);
  document.addEventListener("click", (event) => {
    const target = event.target.closest("a, button") ?? event.target;
    if (target === picked) {
      only = null;
      filter();
      search.focus();
    } else if (target === dialog) dialog.close();
    else if (target.dataset.rows) pick(target);
    else if (target.dataset.step) step(Number(target.dataset.step));
    else if (target.matches("#class-table thead button")) sort(target.parentElement);
    else if (target.dataset.row && byId("feedback-data") && !(event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      open(rows[target.dataset.row]);
    }
  });
})();

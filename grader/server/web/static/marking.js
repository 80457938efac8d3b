// Marking by keyboard, and the running score. The form works without this.
(() => {
  "use strict";
  const form = document.getElementById("mark");
  if (!form) return;
  const { score, comment, new_text: newText } = form.elements;
  const items = [...form.querySelectorAll("[name=item]")];
  const running = form.querySelector(".running");
  const most = Number(running.dataset.most);
  const send = (action) => form.requestSubmit(form.querySelector(`button[value=${action}]`));

  function showScore() {
    const ticked = items.filter((item) => item.checked);
    const sum = ticked.reduce((sum, item) => sum + Number(item.dataset.points), 0);
    const total = "adds" in running.dataset ? Math.min(sum, most) : Math.max(most - sum, 0);
    running.querySelector("output").value = score.value.trim() || (ticked.length ? +total.toFixed(6) : "–");
  }

  function typeScore(text) {
    score.value = text;
    score.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function shortcut(key) {
    const item = items.find((item) => item.value === key.toUpperCase());
    if (item) item.click();
    else if (/^[\d.]$/.test(key)) typeScore(key), score.focus();
    else if (key === "=") typeScore(String(most));
    else if (key === "/") comment.focus();
    else if (key === "+") (newText.closest("details").open = true), newText.focus();
    else if (key === "ArrowLeft") document.getElementById("before")?.click();
    else if (key === "ArrowRight") document.getElementById("following").click();
    else return false;
    return true;
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isTyping = target.matches("textarea, select, input:not([type=checkbox])");
    // A phone's keyboard has no Shift-Enter for a new line.
    if (event.altKey || event.isComposing || (target === comment && matchMedia("(hover: none)").matches)) return;
    if (key === "Escape" && isTyping) target.blur();
    else if (key === "Enter" && !event.shiftKey && !target.matches("a, button, summary")) {
      event.preventDefault();
      // A key that is held down must not run through answers unread.
      if (!event.repeat) send(target.closest("#new-item") ? "add" : "save");
    } else if (!isTyping && !event.ctrlKey && !event.metaKey && !(key.startsWith("Arrow") && target.matches("pre, .scroll"))) {
      if (shortcut(key)) event.preventDefault();
    }
  });

  // A typed score outweighs the items, so it must not outlast a change to them.
  for (const item of items) item.addEventListener("input", () => (score.value = ""));
  form.addEventListener("input", showScore);
  form.querySelector(".keys").hidden = false;
  showScore();

  // The question and the model answer stay folded, or open, from one answer to the next.
  for (const part of document.querySelectorAll(".asking")) {
    if (part.id in sessionStorage) part.open = sessionStorage[part.id] === "true";
    part.addEventListener("toggle", () => (sessionStorage[part.id] = part.open));
  }
})();

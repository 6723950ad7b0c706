// The pages that are not for marking: uploads, held scripts, students, policy and results.

import { fault, goTo, isTyping, keepUp, refresh, say } from "./page.js";
import { $, $$, change, post, tab } from "./server.js";

// Does a form's work, unless it is already doing some, and shows any failure in it.
async function work(form, words, action) {
  if (form.ariaBusy === "true") return;
  fault(form);
  say(words);
  form.ariaBusy = "true";
  try {
    await action();
  } catch (refusal) {
    say("");
    fault(form, refusal.message);
  } finally {
    form.ariaBusy = "false";
  }
}

function onSubmit(form, words, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    work(form, words, () => action(event.submitter));
  });
}

function uploads(form) {
  const send = (files) =>
    work(form, "Grading…", async () => {
      const limit = Number(form.dataset.limit);
      if (files.reduce((size, file) => size + file.size, 0) > limit) {
        const mend = "Give larger files to 'ridgequiz grade'.";
        throw new Error(`That is over ${limit / 1e6} MB, the limit, so nothing was changed. ${mend}`);
      }
      const body = new FormData();
      for (const file of files) body.append("files", file);
      const reply = await post("upload", body);
      await refresh();
      say(reply.said);
    });
  form.elements.files.addEventListener("change", async ({ target }) => {
    if (target.files.length) await send([...target.files]);
    target.value = "";
  });
  // The whole page takes a drop, or a near miss would make the browser leave for the file.
  addEventListener("dragover", (event) => (event.preventDefault(), form.classList.add("over")));
  addEventListener("dragleave", () => form.classList.remove("over"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    form.classList.remove("over");
    const items = [...event.dataTransfer.items];
    if (items.some((item) => item.webkitGetAsEntry?.()?.isDirectory)) {
      fault(form, "A folder cannot be dropped. Zip it, and drop the zip.");
    } else if (event.dataTransfer.files.length) send([...event.dataTransfer.files]);
  });
}

function heldScript(form) {
  const { student, sheet, reason } = form.elements;
  const suggestions = $$(".suggestion", form);
  for (const button of suggestions) {
    button.addEventListener("click", () => {
      for (const other of suggestions) other.ariaPressed = other === button;
      student.value = button.dataset.student;
      if (sheet) sheet.value = button.dataset.sheet;
      $(".primary", form).focus();
    });
  }
  // The sheet that came with a suggestion must not stay on for another student.
  student.addEventListener("input", () => {
    for (const button of suggestions.filter((it) => it.ariaPressed === "true")) {
      button.ariaPressed = false;
      if (sheet) sheet.value = "";
    }
  });
  addEventListener("keydown", (event) => {
    if (isTyping(event.target) || event.ctrlKey || event.metaKey || event.altKey) return;
    suggestions[event.key - 1]?.click();
  });
  onSubmit(form, "", async (button) => {
    const { held, next, typeIn } = form.dataset;
    const discard = button?.name === "discard";
    const asked = discard
      ? { action: "discard", argument: button.value || held }
      : { action: "assign", argument: `${held}=${student.value}`, sheet: sheet?.value ?? "" };
    const reply = await change("policy", { asked: [asked], reason: reason.value });
    const typing = typeIn && !discard && `${typeIn}?${new URLSearchParams({ id: reply.student })}`;
    const settled = discard && button.value ? "That file's held scripts are" : `${held} is`;
    goTo(typing || next, `${settled} ${discard ? "discarded" : "assigned"}.`);
  });
}

function policy(form) {
  const trial = $("#trial");
  const placeholder = trial.innerHTML;
  let tried = null;
  const forget = () => ((tried = null), (trial.innerHTML = placeholder));
  async function tryOut(request) {
    forget();
    trial.innerHTML = (await change("try-policy", request)).html;
    tried = request;
    say("");
    $("#trial-title").focus();
  }
  function showFields() {
    for (const label of $$("[data-for]", form)) {
      label.hidden = !label.dataset.for.split(" ").includes(form.elements.change.value);
      label.control.disabled = label.hidden;
    }
  }
  showFields();
  form.addEventListener("input", () => (showFields(), forget()));
  onSubmit(form, "Marking the class both ways…", () => {
    const { change: action, subject, value, reason } = Object.fromEntries(new FormData(form));
    const argument = value === undefined ? subject : `${subject}=${value}`;
    return tryOut({ asked: [{ action, argument }], reason });
  });
  addEventListener("click", ({ target }) => {
    const { undoPolicy, do: action } = target.dataset;
    if (undoPolicy) work(form, "", () => tryOut({ undo: [Number(undoPolicy)] }));
    if (action === "cancel") forget(), form.elements.change.focus();
    if (action !== "confirm") return;
    work(form, "Saving…", async () => {
      await change("policy", tried);
      forget();
      form.elements.reason.value = "";
      form.elements.change.focus();
      await refresh();
      say("The change is in the record. Write the results to pass it on.");
    });
  });
}

function results(form) {
  onSubmit(form, "Writing the results…", async () => {
    const changes = {};
    for (const select of $$("select", form)) {
      if (!select.selectedOptions[0].defaultSelected) changes[select.name] = select.value || null;
    }
    const { withhold } = form.elements;
    if (withhold.checked !== withhold.defaultChecked) changes.withhold = withhold.checked;
    const reply = await change("results", changes);
    await refresh();
    say(reply.said);
  });
}

function filter(field) {
  const rows = () => $$(`${field.dataset.filter} tbody tr`);
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  function apply() {
    const words = plain(field.value).split(/\s+/);
    for (const row of rows()) row.hidden = !words.every((it) => plain(row.textContent).includes(it));
  }
  field.addEventListener("input", apply);
  document.addEventListener("refreshed", apply);
  field.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") rows().find((row) => !row.hidden)?.querySelector("a").click();
  });
}

addEventListener("click", async ({ target }) => {
  if (!target.dataset.undoDecision) return;
  try {
    await change("undo-decision", { number: Number(target.dataset.undoDecision) });
    await refresh();
    say("The decision is undone.");
  } catch (refusal) {
    alert(refusal.message);
  }
});

const parts = {
  "#upload": uploads,
  "#assign": heldScript,
  "#policy": policy,
  "#write": results,
  "[data-filter]": filter,
};
for (const [selector, start] of Object.entries(parts)) $$(selector).forEach(start);

keepUp(
  () => ({ seat: { tab, queue: "" } }),
  (reply) => reply.version !== document.body.dataset.version && refresh(),
);

// Opens, sorts and filters the rows of the class. Each student is one <tbody>.
"use strict";
const table = document.getElementById("class");
const search = document.getElementById("search");
const filter = document.getElementById("filter");
const students = [...table.tBodies];
const collator = new Intl.Collator(undefined, { numeric: true });

/** @param {string} text @returns {string} the text in small letters, without accents */
function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

/** @returns {void} */
function applyFilters() {
  for (const student of students) {
    const [name, id] = student.rows[0].cells;
    const isFound = plain(`${name.textContent} ${id.textContent}`).includes(plain(search.value));
    const hasTag = !filter.value || student.dataset.tags.split(" ").includes(filter.value);
    student.hidden = !(isFound && hasTag);
  }
  const shown = students.filter((student) => !student.hidden).length;
  document.getElementById("count").value = `${shown} of ${students.length} shown`;
}

/** @param {HTMLTableCellElement} heading @returns {void} */
function sortBy(heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  students.sort((...pair) => {
    const [one, other] = pair.map((student) => student.rows[0].cells[heading.cellIndex]);
    if (one.dataset.order) return direction * (one.dataset.order - other.dataset.order);
    return direction * collator.compare(one.textContent, other.textContent);
  });
  table.append(...students);
}

for (const heading of table.tHead.rows[0].cells) {
  heading.addEventListener("click", () => sortBy(heading));
}
for (const { rows: [summary, work] } of students) {
  summary.addEventListener("click", () => {
    work.hidden = !work.hidden;
    summary.querySelector("button").setAttribute("aria-expanded", !work.hidden);
  });
}
for (const bar of document.querySelectorAll(".bar")) {
  bar.addEventListener("click", () => {
    [search.value, filter.value] = ["", bar.value];
    applyFilters();
    document.getElementById("students").scrollIntoView();
  });
}
search.addEventListener("input", applyFilters);
filter.addEventListener("change", applyFilters);
window.addEventListener("pageshow", applyFilters);

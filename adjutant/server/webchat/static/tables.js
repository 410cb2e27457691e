// A box-drawn table as sentences: each row with its headers, as the library words the tables that it reads.

const TABLE = /(?:^[ \u3000]*[┌├│└].*\n?)+/gm;
const BARS = /[│├┤┼]/;

function cellsOf(line) {
  return line.split(BARS).slice(1, -1).map((cell) => cell.replace(/[─-╿]/g, "").trim());
}

/** A cell that is wrapped goes on in the lines below it, down to the next rule. */
function rowsOf(table) {
  const bands = [[]];
  for (const line of table.split("\n")) {
    if (cellsOf(line).some(Boolean)) bands.at(-1).push(cellsOf(line));
    if (line.includes("─")) bands.push([]);
  }
  const filled = bands.filter((band) => band.length);
  // With no rules between its rows, a line whose cells are all filled can only be told as a row of its own.
  const unruled = filled.length <= 2;
  return filled.flatMap((band) => band.reduce((rows, cells) => {
    if (!rows.length || (unruled && cells.every(Boolean))) return [...rows, cells];
    cells.forEach((cell, index) => (rows.at(-1)[index] = (rows.at(-1)[index] ?? "") + cell));
    return rows;
  }, []));
}

function inWords(table) {
  const rows = rowsOf(table);
  // A quotation may begin below the header, and a header over merged cells fits no row.
  const headed = table.trimStart().startsWith("┌") && rows.length > 1 && rows[0].length === rows[1].length;
  const headers = headed ? rows.shift() : [];
  return rows.map((cells) => {
    const named = cells.map((cell, index) => (cell && cells.length === headers.length && headers[index] ? `${headers[index]}：${cell}` : cell));
    // A row's own number would run into its first word.
    return `${named.filter(Boolean).map((cell) => cell.replace(/(?<=(?:^|：)[一二三四五六七八九十]+)\s+(?=\S\S)/, "，").replace(/。$/, "")).join("；")}\n`;
  }).join("");
}

export const withTablesInWords = (text) => text.replace(TABLE, inWords);

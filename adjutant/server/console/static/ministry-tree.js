// The Ministry's categories as a tree to tick. A branch's key ends with the separator, and covers all that is under it.
import { button, h } from "/chat/static/dom.js";
import { searcher } from "./matching.js";
import { figure } from "./widgets.js";

const SEPARATOR = "＞";

function grow(rows) {
  const root = { children: [], path: "" };
  const branches = new Map();
  const names = rows.map(({ category }) => category);
  for (const row of rows) {
    const steps = row.category.split(SEPARATOR);
    // One that has regulations of its own as well as categories under it stands inside its own branch.
    const inner = names.some((name) => name.startsWith(row.category + SEPARATOR));
    let parent = root;
    for (const step of inner ? steps : steps.slice(0, -1)) {
      const key = parent.path + step + SEPARATOR;
      if (!branches.has(key)) parent.children.push(branches.set(key, { key, path: key, title: step, parent, children: [] }).get(key));
      parent = branches.get(key);
    }
    parent.children.push({ key: row.category, path: row.category, title: (!inner && steps.at(-1)) || "（未再分類）", parent, children: [], row });
  }
  return root;
}

const under = (node) => node.children.flatMap((child) => [child, ...under(child)]);
const leaves = (node) => [node, ...under(node)].filter(({ row }) => row);
const total = (nodes, what) => nodes.reduce((sum, { row }) => sum + (row[what] ?? 0), 0);

/** `rows` are the export's categories, and `given` the keys that are followed now. */
export function categoryTree(rows, given) {
  const chosen = new Set(given);
  const known = new Set(under(grow(rows)).map(({ key }) => key));
  // One that the export no longer has must still be there to untick.
  const root = grow([...rows, ...given.filter((key) => !known.has(key)).map((category) => ({ category }))]);
  const nodes = under(root);
  const covered = (node) => node !== root && (chosen.has(node.key) || covered(node.parent));
  const [sum, nothing] = [h("p.grow", { role: "status" }), h("p.empty", { hidden: true }, "沒有符合的類別。")];

  function tick(node, on) {
    for (let at = node; !on && covered(at.parent); at = at.parent) {
      for (const sibling of at.parent.children) if (sibling !== at) chosen.add(sibling.key);
    }
    for (let at = node; !on && at !== root; at = at.parent) chosen.delete(at.key);
    for (const { key } of under(node)) chosen.delete(key);
    if (on) chosen.add(node.key);
    draw();
  }

  function draw() {
    for (const node of nodes) {
      const ticked = leaves(node).filter(covered).length;
      node.box.checked = ticked === leaves(node).length;
      node.box.indeterminate = ticked > 0 && !node.box.checked;
    }
    const ticked = leaves(root).filter(covered);
    sum.textContent = `已選 ${ticked.length} 個類別，共 ${figure(total(ticked, "regulations"))} 份法規`;
  }

  function unfold(node, open) {
    node.list.hidden = !open;
    node.fold.setAttribute("aria-expanded", open);
    node.fold.textContent = open ? "收合" : "展開";
  }

  function view(node) {
    const [regulations, held] = ["regulations", "held"].map((what) => total(leaves(node), what));
    node.box = h("input", { type: "checkbox", onchange: () => tick(node, node.box.checked) });
    if (!node.row) {
      node.list = h("ul", null, node.children.map(view));
      node.fold = button(".quiet", "", () => unfold(node, node.list.hidden), { "aria-label": `${node.title}的類別` });
    }
    const counts = h("span.faint", null, `${figure(regulations)} 份`, held > 0 && `，已有 ${figure(held)} 份`);
    return (node.item = h("li", null, h("div.branch", null, h("label.choice", null, node.box, h("span", null, node.title, " ", counts)), node.fold), node.list));
  }

  const find = searcher(leaves(root), ({ path }) => path);
  function narrow(typed) {
    const found = new Set(find(typed));
    for (const node of nodes) {
      const shown = leaves(node).filter((leaf) => found.has(leaf));
      node.item.hidden = !shown.length;
      // Ticking it would also choose what the search has hidden.
      node.box.disabled = shown.length < leaves(node).length;
      const inUse = !covered(node) && shown.some((leaf) => covered(leaf) || leaf.row.held);
      if (!node.row) unfold(node, Boolean(typed.trim()) || inUse || node.parent.children.length === 1);
    }
    nothing.hidden = found.size > 0;
  }

  const label = "搜尋類別，例如機關名稱";
  const search = h("input", { type: "search", "aria-label": label, placeholder: label, oninput: () => narrow(search.value) });
  const element = h("div.stack.tight", null, search, h("ul.tree", null, root.children.map(view)), nothing);
  narrow("");
  draw();
  return { element, sum, chosen: () => [...chosen] };
}

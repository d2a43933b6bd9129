// Writes the export commands of `src/formats.json` into `package.json`. With --check, fails if they are stale.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const path = join(import.meta.dirname, "..", "package.json");
const before = readFileSync(path, "utf8");
const manifest = JSON.parse(before);
const { contributes } = manifest;
const formats = JSON.parse(readFileSync(join(import.meta.dirname, "..", "src", "formats.json"), "utf8"));

const any = { command: "retablo.export", title: "Export…", kinds: [...new Set(formats.flatMap(({ kinds }) => kinds))] };
const each = formats.map((format) => ({
  ...format,
  title: `Export ${format.title} as ${format.extension.toUpperCase()}…`,
}));

/** Whether a tab holds one of these kinds: as text, as a binary file or as a preview. */
function when(kinds) {
  const names = `(${kinds.join("|")})$/`;
  const previewed = `activeWebviewPanelId == 'retablo.pane' && retablo.preview.kind =~ /^${names}`;
  return `resourceLangId =~ /^${names} || resourceExtname =~ /^\\.${names}i || ${previewed}`;
}

function replace(entries, fresh) {
  return [...entries.filter(({ command }) => !command.startsWith("retablo.export")), ...fresh];
}

const { menus } = contributes;
contributes.commands = replace(
  contributes.commands,
  [any, ...each].map(({ command, title }) => ({ command, title, category: "retablo" })),
);
menus.commandPalette = replace(
  menus.commandPalette,
  [any, ...each].map(({ command, kinds }) => ({ command, when: when(kinds) })),
);
menus["editor/title"] = replace(
  menus["editor/title"],
  each.map(({ command, kinds }, rank) => ({ command, group: `retablo@${rank + 1}`, when: when(kinds) })),
);

const after = `${JSON.stringify(manifest, null, 2)}\n`;
if (!process.argv.includes("--check")) writeFileSync(path, after);
else if (after !== before) throw new Error("package.json does not match src/formats.json. Run `npm run format`.");

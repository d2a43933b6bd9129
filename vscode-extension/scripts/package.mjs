// Builds `retablo.vsix` for this machine's platform, with the server inside.
//
//   npm run package                         builds the server in release mode first
//   npm run package -- --server PATH        packs a server that is already built

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";

import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const extension = dirname(import.meta.dirname);
const repository = dirname(extension);
const dist = join(extension, "dist");

const { values } = parseArgs({ options: { server: { type: "string" } } });
const server = values.server ? resolve(process.env.INIT_CWD ?? "", values.server) : buildServer();

rmSync(dist, { recursive: true, force: true });
const { metafile } = await build({
  absWorkingDir: extension,
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.cjs",
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});
copyFileSync(server, join(dist, process.platform === "win32" ? "retablo.exe" : "retablo"));
for (const name of ["LICENSE-MIT", "LICENSE-APACHE", "NOTICE"]) copyFileSync(join(repository, name), join(dist, name));
writeFileSync(join(dist, "THIRD-PARTY-LICENSES"), thirdPartyLicences());
drawWalkthrough();

await createVSIX({
  cwd: extension,
  packagePath: join(extension, "retablo.vsix"),
  target: `${process.platform}-${process.arch}`,
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});

function cargo(...words) {
  const options = { cwd: repository, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity };
  return execFileSync("cargo", [...words, "--locked"], options);
}

function buildServer() {
  return cargo("build", "--release", "--message-format=json-render-diagnostics")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .findLast((message) => message.executable).executable;
}

/** Its pictures are of the very files that it creates. */
function drawWalkthrough() {
  const pictures = {
    prop: ["mushroom.ips", "--seeds", "0..12", "--columns", "4"],
    move: ["hello.motion", "--contact-sheet", "6", "--columns", "3"],
    film: ["faro.mesa", "--size", "800x450"],
  };
  mkdirSync(join(dist, "walkthrough"));
  for (const [name, [starter, ...options]] of Object.entries(pictures)) {
    const picture = join(dist, "walkthrough", `${name}.png`);
    execFileSync(server, ["render", join(extension, "starters", starter), "-o", picture, ...options]);
  }
  // The walkthrough would blur pixel art to enlarge it.
  const sheet = readFileSync(join(dist, "walkthrough", "prop.png"), "base64");
  const image = `<image width="636" height="480" style="image-rendering: pixelated" href="data:image/png;base64,${sheet}"/>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="636" height="480" viewBox="0 0 636 480">${image}</svg>`;
  writeFileSync(join(dist, "walkthrough", "prop.svg"), svg);
}

/** Each text once, under the names of all that share it. */
function thirdPartyLicences() {
  const holders = new Map();
  for (const folder of [join(repository, "core", "canvas", "fonts"), ...bundledPackages(), ...linkedCrates()]) {
    const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
    for (const { name } of files.filter(({ name }) => /licen[cs]e|copying|OFL/i.test(name))) {
      const text = readFileSync(join(folder, name), "utf8").trim();
      holders.set(text, [...(holders.get(text) ?? []), `${basename(folder)}: ${name}`]);
    }
  }
  return [...holders].map(([text, names]) => `${names.join("\n")}\n\n${text}\n`).join("\n\n");
}

function bundledPackages() {
  const folders = Object.keys(metafile.inputs).map((input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
  return [...new Set(folders)].filter(Boolean).map((folder) => join(extension, folder));
}

function linkedCrates() {
  const linked = new Set(cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none").split("\n"));
  const { packages } = JSON.parse(cargo("metadata", "--format-version=1", "--filter-platform=host-tuple"));
  return packages
    .filter(({ name, version }) => linked.has(`${name} v${version}`))
    .map((crate) => dirname(crate.manifest_path));
}

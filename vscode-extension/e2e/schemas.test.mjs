// The JSON schemas, against what the shipped program writes and against what the standard forbids.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { listFiles, PackageManager } from "@vscode/vsce";
import Ajv from "ajv";

import { EXTENSION, PROGRAM } from "./rig.mjs";

const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));
const read = (...path) => parse(readFileSync(join(...path)));
const schema = (name) => read(EXTENSION, "schemas", `${name}.schema.json`);
const ajv = new Ajv({ allErrors: true, allowUnionTypes: true, strictTypes: false });

const folder = mkdtempSync(join(tmpdir(), "retablo-schemas-"));
after(() => rmSync(folder, { recursive: true, force: true }));
cpSync(join(EXTENSION, "..", "server", "tests", "product", "stored", "voice"), folder, { recursive: true });
writeFileSync(join(folder, "sol.mesa"), "MESA «Sol»\n\n*\ndi: Sol.\n");
const mesa = (...words) => execFileSync(PROGRAM, ["mesa", ...words], { cwd: folder, stdio: "pipe" });

/**
 * `sample` is valid, and stops being so with each of `faults`: the keys down to a member, and its
 * new value. `undefined` removes it.
 */
function holds(name, sample, faults) {
  const validate = ajv.getSchema(name) ?? ajv.addSchema(schema(name), name).getSchema(name);
  assert.ok(validate(sample), ajv.errorsText(validate.errors));
  for (const [keys, value] of faults) {
    const copy = structuredClone(sample);
    const path = keys.split("/");
    const last = path.pop();
    path.reduce((holder, key) => holder[key], copy)[last] = value;
    assert.ok(!validate(JSON.parse(JSON.stringify(copy))), `${name} takes ${JSON.stringify(value)} for ${keys}`);
  }
}

function manifestOf(lamina) {
  if (statSync(lamina).isDirectory()) return read(lamina, "manifiesto.json");
  const bytes = readFileSync(lamina);
  const start = 12 + bytes.readUInt32LE(8);
  const { inicio, largo } = parse(bytes.subarray(12, start)).archivos.find(({ ruta }) => ruta === "manifiesto.json");
  return parse(bytes.subarray(start + inicio, start + inicio + largo));
}

test("each schema is contributed and shipped, and describes its members", async () => {
  const contributed = read(EXTENSION, "package.json").contributes.jsonValidation.map(({ url }) => url.slice(2));
  const files = await listFiles({ cwd: EXTENSION, packageManager: PackageManager.None });
  assert.deepEqual(contributed.sort(), files.filter((file) => file.startsWith("schemas/")).sort());
  const described = (node, where) => {
    for (const [name, member] of Object.entries(node.properties ?? {}))
      assert.ok(member.description, `${where} ${name}`);
    const inner = [node.items, node.additionalProperties, ...(node.anyOf ?? [])];
    inner.push(...Object.values({ ...node.properties, ...node.definitions }));
    for (const one of inner.filter(Boolean)) described(one, where);
  };
  for (const name of readdirSync(join(EXTENSION, "schemas"))) described(read(EXTENSION, "schemas", name), name);
});

test("the voice sidecar", () => {
  holds("tiempos", read(folder, "sol.tiempos.json"), []);
  mesa("graba", "sol.mesa");
  const sidecar = read(folder, "sol.tiempos.json");
  sidecar.wavs = { ...sidecar.wavs, b08: ["a.wav", "b.wav"], b09: [{ ruta: "a.wav", desde: 0.5 }] };
  sidecar.beats.b09 = { dur: 1, pause: null, metodo: "otro", t_abs: 12, palabras: [{ w: "Sí", t: null }] };
  holds("tiempos", sidecar, [
    ["beats", []],
    ["beats/b01/dur", undefined],
    ["beats/b01/dur", "2.5"],
    ["beats/b01/pause", -1],
    ["beats/b01/palabras/0/w", undefined],
    ["wavs/b01", 3],
    ["wavs/b09/0/ruta", undefined],
  ]);
});

test("the soundtrack's report", () => {
  mesa("suena", "sol.mesa", "-o", "sol.wav");
  const report = read(folder, "sol.banda.json");
  assert.deepEqual(Object.keys(report).sort(), Object.keys(schema("banda").properties).sort());
  holds("banda", report, [
    ["lufs", "-14"],
    ["voces/0/t", undefined],
    ["cuentas/voces", 1.5],
  ]);
});

test("a package's manifest", () => {
  mesa("empaqueta", "sol.mesa");
  const unzip = "import sys, zipfile; sys.stdout.buffer.write(zipfile.ZipFile('sol.mesapack').read('MANIFIESTO.json'))";
  const manifest = JSON.parse(execFileSync("python3", ["-c", unzip], { cwd: folder }));
  const file = manifest.archivos["sol.mesa"];
  holds("mesapack", { ...manifest, formato: "mesapack 1.1" }, []);
  holds("mesapack", manifest, [
    ["formato", "mesapack 2"],
    ["formato", "mesapack 10"],
    ["pliego", "sol.txt"],
    ["versiones/lengua", undefined],
    ["archivos", undefined],
    ["archivos/sol.mesa/sha256", "abc"],
    ["archivos/sol.mesa/bytes", undefined],
    ...["/sol", "../sol", "a/../../sol", "a\\sol", "C:sol"].map((path) => ["archivos", { [path]: file }]),
  ]);
});

test("a lámina's manifest and geometry", () => {
  const cases = join(folder, "laminas");
  mkdirSync(cases);
  const maker = join(EXTENSION, "..", "conformance", "lamina", "cases.py");
  const raised = JSON.parse(execFileSync("python3", [maker, cases]));
  const readable = Object.keys(raised).filter((name) => raised[name].every((code) => code.endsWith("?")));
  const manifests = readable.map((name) => manifestOf(join(cases, name)));
  for (const valid of manifests) holds("lamina", valid, []);
  const [manifest] = manifests;
  holds("lamina", manifest, [
    ["version", 2],
    ["titulo", undefined],
    ["id", "cañón"],
    ["tamano/ancho", 0],
    ["alfa", "recta"],
    ["hervor/variantes", 0],
    ["capas/0/mezcla", "multiplicar"],
    ["capas/0/nombre", "color"],
    ["capas/0/color", ["../fuera.png"]],
    ["trazos/0/modo", "brocha"],
    ["trayectoria/pluma/0", [0, 1]],
  ]);
  holds("geometria", { poses: [[{ tipo: "cinta", inicio: 0, modo: "pluma", puntos: [[0, 1]] }]] }, [
    ["poses/0/0/tipo", "curva"],
    ["poses/0/0/inicio", -1],
  ]);
});

test("a piece's card", () => {
  const card = {
    nivel: "marioneta",
    nombre: "farol",
    descripcion: "Un farol de latón con su llama.",
    partes: ["asa", "llama"],
    esenciales: { objeto: "llama" },
    poses: ["apagado"],
    acciones: { prende: ["apagado"] },
  };
  holds("ficha", card, [
    ["nivel", "personaje"],
    ["nombre", "el farol"],
    ["descripcion", "Un farol."],
    ["alto", 0],
    ["mira", "arriba"],
    ["partes", undefined],
    ["esenciales", { mano: "asa" }],
    ["acciones/prende", []],
  ]);
});

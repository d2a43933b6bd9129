// Which documents are retablo's. The manifest lists the languages and the binary formats.

import { posix } from "node:path";

import * as vscode from "vscode";

import { contributes } from "../package.json";

export const LANGUAGES = contributes.languages.map(({ id }) => id);
const BINARY_FORMATS = contributes.customEditors.flatMap(({ selector }) =>
  selector.map(({ filenamePattern }) => posix.extname(filenamePattern).slice(1)),
);
/** A materia is WGSL, whose language is left to whichever extension the author has for it. */
const MATERIA = "wgsl";
/** The server reads imports and sounds from its own disk, so any other file would be told that they are missing. */
const SCHEMES = ["file", "untitled"];

export const DOCUMENT_SELECTOR = LANGUAGES.flatMap((language) => SCHEMES.map((scheme) => ({ language, scheme })));
export const NOT_ON_DISK = "retablo checks and draws only files that are on the workspace's disk. Save a copy there.";

/** Something that has a preview. Its kind is a language's id or a binary format's extension. */
export interface Work {
  uri: vscode.Uri;
  kind: string;
}

export function isServed(document: vscode.TextDocument): boolean {
  return LANGUAGES.includes(document.languageId) && SCHEMES.includes(document.uri.scheme);
}

export function kindOf(uri: vscode.Uri): string {
  const open = vscode.workspace.textDocuments.find((document) => isSame(document.uri, uri));
  return open && LANGUAGES.includes(open.languageId) ? open.languageId : posix.extname(uri.path).slice(1).toLowerCase();
}

export function isBinary(uri: vscode.Uri): boolean {
  return BINARY_FORMATS.includes(kindOf(uri));
}

/** Tells the author why, if it is none. */
export async function workAt(uri: vscode.Uri | undefined): Promise<Work | undefined> {
  // A folder has no tab, so a lámina's manifest stands for it.
  if (uri && /\.lamina\/manifiesto\.json$/i.test(uri.path)) uri = vscode.Uri.joinPath(uri, "..");
  // The author's own associations may give a language to any name.
  if (uri && !isBinary(uri)) await vscode.workspace.openTextDocument(uri).then(Boolean, Boolean);
  const kinds = [...LANGUAGES, ...BINARY_FORMATS, MATERIA];
  if (!uri || !kinds.includes(kindOf(uri))) {
    const endings = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(kinds.map((kind) => `.${kind}`));
    return void vscode.window.showInformationMessage(`Open a ${endings} file first.`);
  }
  if (!SCHEMES.includes(uri.scheme)) return void vscode.window.showInformationMessage(NOT_ON_DISK);
  return { uri, kind: kindOf(uri) };
}

export function isSame(one: vscode.Uri | undefined, other: vscode.Uri | undefined): boolean {
  return one?.toString() === other?.toString();
}

export function nameOf(uri: vscode.Uri): string {
  return posix.basename(uri.path);
}

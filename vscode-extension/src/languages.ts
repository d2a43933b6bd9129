// Which documents are retablo's.

import type * as vscode from "vscode";

const LANGUAGES = ["ips", "motion", "mesa"];
const SCHEMES = ["file", "untitled"];

export const DOCUMENT_SELECTOR = LANGUAGES.flatMap((language) => SCHEMES.map((scheme) => ({ language, scheme })));

export function isServed(document: vscode.TextDocument): boolean {
  return LANGUAGES.includes(document.languageId) && SCHEMES.includes(document.uri.scheme);
}

/** A file that has a preview and no text. */
export function isCompiled(uri: vscode.Uri): boolean {
  return uri.scheme === "file" && /\.iprop$/i.test(uri.path);
}

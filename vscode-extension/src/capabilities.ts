// Where what this client tells the server of itself differs from the library's account.

import type { StaticFeature } from "vscode-languageclient/node";

/** The grammars tell several kinds of each apart, and a semantic token would paint them all alike. */
const LEFT_TO_THE_GRAMMARS = ["comment", "keyword"];

export const capabilities: StaticFeature = {
  fillClientCapabilities(declared) {
    // Lets a completion that ends where another choice is due open the list again.
    declared.experimental = { commands: { commands: ["editor.action.triggerSuggest"] } };
    const tokens = declared.textDocument?.semanticTokens;
    if (tokens) tokens.tokenTypes = tokens.tokenTypes.filter((type) => !LEFT_TO_THE_GRAMMARS.includes(type));
  },
  initialize() {},
  getState: () => ({ kind: "static" }),
  clear() {},
};

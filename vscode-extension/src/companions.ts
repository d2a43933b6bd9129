// The files of other languages that a film reads. The server gets their unsaved text.
// In a cast alone it offers something: to find and rename a speaker. A materia gets its diagnostics this way.

import {
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  type LanguageClient,
  ReferencesRequest,
  RenameRequest,
  type StaticFeature,
  TextDocumentSyncKind,
} from "vscode-languageclient/node";

const ENDINGS = "py,marioneta.toml,personaje.toml,tiempos.json,taller,mano,reparto,bestiario,montaje,cascada,wgsl";
const CASTS = {
  id: "casts",
  registerOptions: { documentSelector: [{ scheme: "file", pattern: "**/*.reparto" }], prepareProvider: true },
};

export function sharesCompanions(client: LanguageClient): StaticFeature {
  const documentSelector = [{ scheme: "file", pattern: `**/*.{${ENDINGS}}` }];
  const request = {
    id: "companions",
    registerOptions: { documentSelector, syncKind: TextDocumentSyncKind.Incremental as TextDocumentSyncKind },
  };
  return {
    fillClientCapabilities() {},
    initialize() {
      client.getFeature(DidOpenTextDocumentNotification.method).register(request);
      client.getFeature(DidChangeTextDocumentNotification.method).register(request);
      client.getFeature(DidCloseTextDocumentNotification.method).register(request);
      client.getFeature(ReferencesRequest.method).register(CASTS);
      client.getFeature(RenameRequest.method).register(CASTS);
    },
    getState: () => ({ kind: "static" }),
    clear() {},
  };
}

// An author's own materia, whose language stays the editor's.

import { screenshot } from "../rig.mjs";
import { editor, show, status, subject } from "./session.mjs";

const SEPIA = `#import plano
#import comun
@compute @workgroup_size(8, 8)
fn sepia(@builtin(global_invocation_id) id: vec3u) {
    let color = lee(uv_de(id));
    textureStore(salida, id.xy, vec4f(luminancia(color.rgb) * vec3f(1.0, 0.8, 0.5), color.a));
}
`;

subject("materia", { "sepia.wgsl": SEPIA }, (step) => {
  step("a materia has a preview and diagnostics, and keeps its language", async () => {
    await show("sepia.wgsl");
    await editor.pane.getByRole("button", { name: "Pause" }).click();
    await editor.goToEndOf(5);
    await status("Plain Text");
    await editor.type(" let t = iTime;");
    await editor.page.locator("[data-uri$='sepia.wgsl'] .squiggly-error").waitFor();
    await editor.pane.locator(".notice", { hasText: "reads a clock" }).waitFor();
    await screenshot(editor.page, "materia");
  });
});

import { messageOf } from "../src/failure";
import { coalesced } from "../src/preview/coalesce";
import type { FromWebview, Shown, ToWebview } from "../src/preview/messages";
import type { Link } from "../src/server/protocol";
import { create } from "./elements";
import { Files } from "./files";
import { hintFor } from "./hints";
import { cssOf, pageDocument } from "./pageDocument";
import { type Fit, Stage } from "./stage";
import { Toolbar } from "./toolbar";
import { afterChoosing, FIRST_VIEW, possibleView, type View, windowWidth } from "./view";
import { greatestWindowHeight } from "./windowHeight";

const editor = acquireVsCodeApi<{ page: string | undefined; view: View }>();
const send = (message: FromWebview) => editor.postMessage(message);

class Preview {
  private readonly files = new Files();
  private readonly toolbar = new Toolbar((choice) => this.choose(choice));
  private readonly problem = create("p", { className: "problem", role: "alert" });
  private readonly hint = create("span", { className: "hint", role: "status" });
  private readonly size = create("span", { className: "size" });
  private readonly stage = new Stage({
    send: (message) => {
      send(message);
      // The design would hide the result.
      if (message.type === "correct" || message.type === "forget") this.choose({ isCorrecting: false });
    },
    onFit: (fit) => this.showFit(fit),
    announce: (text) => this.hint.replaceChildren(text),
  });
  private view = editor.getState()?.view ?? FIRST_VIEW;
  private page = editor.getState()?.page;
  private link: Link | null = null;
  private css = "";
  /** The designs whose detections were last asked for. */
  private askedAbout = "";
  private standingHint = "";
  private pending: { shown?: Shown; cursor?: ToWebview & { type: "cursor" } } = {};
  private readonly catchUp = coalesced(() => this.applyPending());

  constructor() {
    // Above the page, since the editor's notifications cover the bottom of the panel.
    const caption = create("div", { className: "caption" }, this.hint, this.toolbar.opacity, this.size);
    document.body.append(this.toolbar.element, caption, this.problem, this.stage.element, this.stage.boxTool.menu);
    this.arrange();
    window.addEventListener("keydown", ({ key }) => key === "Escape" && this.stepBack());
  }

  receive(message: ToWebview): void {
    if (message.type === "failure") this.problem.textContent = message.message;
    else if (message.type === "detected") this.showDetected(message);
    else if (message.type === "show") this.pending.shown = message;
    else this.pending.cursor = { ...message, scrollsToIt: message.scrollsToIt || !!this.pending.cursor?.scrollsToIt };
    void this.catchUp();
  }

  /** The cursor's position counts in the newest text, so it waits for that to show. */
  private async applyPending(): Promise<void> {
    const { shown, cursor } = this.pending;
    this.pending = {};
    try {
      if (shown) await this.show(shown);
    } catch (error) {
      this.problem.textContent = `This version of the page could not be shown (${messageOf(error)}). Undo the last edit.`;
    }
    if (cursor) this.stage.showCursor(cursor.position, cursor.scrollsToIt);
  }

  private async show({ page, preview, filesVersion }: Shown): Promise<void> {
    this.problem.textContent = preview.problem;
    this.files.use(preview.root, filesVersion);
    const [next] = await Promise.all([
      pageDocument(preview, this.files),
      this.stage.designs.show(preview.link, this.files),
    ]);
    this.css = cssOf(next);
    await this.stage.frame.show(next);
    if (page !== this.page) this.stage.startOver();
    this.page = page;
    this.link = preview.link;
    this.stage.element.classList.add("ready");
    this.arrange();
  }

  private askForDetections(): void {
    const { designs } = this.stage;
    if (designs.version === this.askedAbout) return;
    this.askedAbout = designs.version;
    designs.detected = undefined;
    send({ type: "detect", version: designs.version });
  }

  private showDetected({ version, detected }: ToWebview & { type: "detected" }): void {
    if (version !== this.askedAbout) return;
    this.stage.designs.detected = detected;
    this.arrange();
  }

  private choose(choice: Partial<View>): void {
    this.view = afterChoosing(this.view, choice, this.link);
    if (choice.mode) this.askedAbout = ""; // Choosing it again is the way to try again.
    this.arrange();
    if (choice.isCorrecting) this.stage.element.focus();
  }

  private stepBack(): void {
    if (this.stage.boxTool.hasBox) this.stage.boxTool.finish();
    else this.choose({ isCorrecting: false });
  }

  private arrange(): void {
    const view = possibleView(this.view, this.link);
    this.toolbar.show(view, this.link);
    if (view.mode === "detected") this.askForDetections();
    const width = windowWidth(view, this.link);
    this.stage.arrange(view, width, greatestWindowHeight(this.css, width));
    editor.setState({ page: this.page, view: { ...this.view, isCorrecting: false } });
  }

  private showFit({ width, scale, overflow }: Fit): void {
    this.size.textContent = `${width} px at ${Math.round(scale * 100)}%`;
    const hint = hintFor(possibleView(this.view, this.link), this.link, overflow);
    if (hint !== this.standingHint) this.hint.textContent = this.standingHint = hint;
  }
}

const preview = new Preview();
window.addEventListener("message", ({ data }: MessageEvent<ToWebview>) => preview.receive(data));
send({ type: "ready" });

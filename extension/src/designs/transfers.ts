import { randomUUID } from "node:crypto";
import {
  type DataTransfer,
  Disposable,
  DocumentDropEdit,
  type DocumentDropEditProvider,
  DocumentDropOrPasteEditKind,
  DocumentPasteEdit,
  type DocumentPasteEditProvider,
  DocumentPasteTriggerKind,
  languages,
  type Position,
  Uri,
  window,
  workspace,
} from "vscode";
import { sourceOfBytes, sourceOfFile } from "../commands/insert";
import { focusPage, undoVersion } from "../editing/page";
import { PAGE_FILES } from "../server/client";
import type { DesignSource } from "../server/protocol";
import { imageInUriList, isImage } from "./images";

const TITLE = "Generate from design";
const KIND = DocumentDropOrPasteEditKind.Empty.append("tracewind", "design");
const ORDINARY_KINDS = [DocumentDropOrPasteEditKind.Text, DocumentDropOrPasteEditKind.Empty.append("uri")];
const MIME_TYPES = ["image/*", "files", "text/uri-list", "text/plain"];

type Insert = (page: Uri, at: Position, source: () => Promise<DesignSource>) => void;

interface Transferred {
  readonly source: () => Promise<DesignSource>;
  /** The editor has text or a path to insert, so it applies our edit only if the user picks it. */
  readonly hasOrdinaryEdit: boolean;
}

/** Offers "Generate from design" for an image that is pasted or dropped into a page. Only the user's choice starts it. */
export function offerOnPasteAndDrop(insert: Insert): Disposable {
  return Disposable.from(offerOnPaste(insert), offerOnDrop(insert));
}

/** An edit cannot run a command. But the editor resolves only the paste edit that it applies, so that starts the work. */
function offerOnPaste(insert: Insert): Disposable {
  const starts = new WeakMap<DocumentPasteEdit, () => void>();
  const provider: DocumentPasteEditProvider = {
    async provideDocumentPasteEdits({ uri }, [range], transfer, { triggerKind }) {
      const image = await imageIn(transfer);
      if (!image || !range) return [];
      if (!image.hasOrdinaryEdit && triggerKind !== DocumentPasteTriggerKind.PasteAs) {
        void offerByMessage(insert, uri, image);
        return [];
      }
      const edit = Object.assign(new DocumentPasteEdit("", TITLE, KIND), { yieldTo: ORDINARY_KINDS });
      starts.set(edit, () => insert(uri, range.start, image.source));
      return [edit];
    },
    resolveDocumentPasteEdit(edit) {
      starts.get(edit)?.();
      return edit;
    },
  };
  const metadata = { providedPasteEditKinds: [KIND], pasteMimeTypes: MIME_TYPES };
  return languages.registerDocumentPasteEditProvider(PAGE_FILES, provider, metadata);
}

/** The editor never resolves a drop edit. So ours inserts a token, whose arrival starts the work and is undone. */
function offerOnDrop(insert: Insert): Disposable {
  let offered: { token: string; start(): void } | undefined;
  const provider: DocumentDropEditProvider = {
    async provideDocumentDropEdits({ uri }, at, transfer) {
      const image = await imageIn(transfer);
      if (!image) return [];
      if (!image.hasOrdinaryEdit) {
        void offerByMessage(insert, uri, image);
        return [];
      }
      offered = { token: `<!-- ${randomUUID()} -->`, start: () => insert(uri, at, image.source) };
      return [
        Object.assign(new DocumentDropEdit(offered.token), { title: TITLE, kind: KIND, yieldTo: ORDINARY_KINDS }),
      ];
    },
  };
  const metadata = { providedDropEditKinds: [KIND], dropMimeTypes: MIME_TYPES };
  return Disposable.from(
    languages.registerDocumentDropEditProvider(PAGE_FILES, provider, metadata),
    workspace.onDidChangeTextDocument(async ({ document, contentChanges }) => {
      const chosen = offered;
      if (!chosen || !contentChanges.some(({ text }) => text === chosen.token)) return;
      offered = undefined;
      await undoVersion(document, document.version);
      chosen.start();
    }),
  );
}

/** For when ours would be the only edit, which the editor would apply without asking. */
async function offerByMessage(insert: Insert, page: Uri, image: Transferred): Promise<void> {
  if (!(await window.showInformationMessage("Turn this image into markup at the cursor?", TITLE))) return;
  insert(page, (await focusPage(page)).selection.active, image.source);
}

async function imageIn(transfer: DataTransfer): Promise<Transferred | undefined> {
  const uriList = await transfer.get("text/uri-list")?.asString();
  const listed = imageInUriList(uriList ?? "");
  if (listed) return { source: () => sourceOfFile(Uri.parse(listed)), hasOrdinaryEdit: true };

  const file = [...transfer].map(([, item]) => item.asFile()).find((found) => found && isImage(found.name));
  if (!file) return undefined;
  // The bytes can be read only while the paste or drop lasts.
  const bytes = await file.data();
  const hasText = uriList === undefined && Boolean(await transfer.get("text/plain")?.asString());
  return { source: async () => sourceOfBytes(file.name, bytes), hasOrdinaryEdit: hasText };
}

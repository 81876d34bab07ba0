import type { Report } from "../../diagnostics/report.ts";
import type { Project } from "../../load/open.ts";
import type { Book } from "../shared/book.ts";
import { pictureKey } from "../shared/html/images.ts";
import { campaignBook, warnOfWithheld } from "./campaign-book.ts";
import { checkLinks } from "./check-links.ts";
import { loadPictures } from "./load-pictures.ts";
import { plainBook } from "./plain-book.ts";

/** The project's book with its pictures read. Warns of missing pictures and dead links, and needs no browser. */
export function bookOf(project: Project, report: Report, title?: string): Book {
  const { source } = project;
  const book =
    source.kind === "plain"
      ? plainBook([...source.passages], source.name, title ?? source.title)
      : campaignBook(source.campaign, project);
  if (source.kind === "campaign") warnOfWithheld(source.campaign, project, report);
  const cover = source.kind === "campaign" ? source.campaign.presentation.cover : undefined;
  const onCover = cover ? [{ source: cover.text, place: cover.place, isPublic: true }] : [];
  const pictures = loadPictures([...onCover, ...checkLinks(book, report)], report);
  return {
    ...book,
    title: title ?? book.title,
    pictures,
    cover: cover && pictures.get(pictureKey(cover.place.file, cover.text)),
  };
}

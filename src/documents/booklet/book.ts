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
  const art = cover ? { source: cover.text, place: cover.place, isPublic: true } : book.covers?.picture;
  const pictures = loadPictures([...(art ? [art] : []), ...checkLinks(book, report)], report);
  return {
    ...book,
    title: title ?? book.title,
    pictures,
    cover: art && pictures.get(pictureKey(art.place.file, art.source)),
  };
}

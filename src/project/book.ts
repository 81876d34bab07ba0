import type { Report } from "../diagnostics/report.ts";
import type { Book } from "../documents/book.ts";
import { surveyBook } from "../documents/booklet/survey.ts";
import { plainBook } from "../documents/plain-book.ts";
import { campaignBook } from "../documents/rules/campaign-book.ts";
import type { Project } from "./open.ts";
import { loadPictures } from "./pictures.ts";

/** The project's book with its pictures read. Warns of missing pictures and dead links, and needs no browser. */
export function bookOf(project: Project, report: Report): Book {
  const { source } = project;
  const book =
    source.kind === "plain" ? plainBook([...source.passages], source.name) : campaignBook(source.campaign, project);
  return { ...book, pictures: loadPictures(surveyBook(book, report), report) };
}

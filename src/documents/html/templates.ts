import Handlebars from "handlebars";

/** The text of a document's templates and style sheets, by file name. Replacing an entry restyles the document. */
export type Templates = Readonly<Record<string, string>>;

const OPTIONS = { preventIndent: true };

export function templateText(templates: Templates, name: string): string {
  const text = templates[name];
  if (text === undefined) throw new Error(`the template ${name} is missing`);
  return text;
}

/** Fills in one template. Every `.hbs` file beside it is a partial: `cover.hbs` is `{{> cover}}`. */
export function renderTemplate(templates: Templates, name: string, data: object): string {
  const partials = Object.fromEntries(
    Object.entries(templates)
      .filter(([file]) => file.endsWith(".hbs"))
      .map(([file, text]) => [file.slice(0, -".hbs".length), Handlebars.compile(text, OPTIONS)]),
  );
  return Handlebars.compile(templateText(templates, name), OPTIONS)(data, { partials });
}

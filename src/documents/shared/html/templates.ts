import Handlebars from "handlebars";
import { ONE_DOCUMENT, spend, within } from "../../../engine/dice/work.ts";

/** The text of a document's templates and style sheets, by file name. Replacing an entry restyles the document. */
export type Templates = Readonly<Record<string, string>>;

const OPTIONS = { preventIndent: true };

export function templateText(templates: Templates, name: string): string {
  const text = templates[name];
  if (text === undefined) throw new Error(`the template ${name} is missing`);
  return text;
}

const MOST_REMEMBERED = 200;
const compiledByText = new Map<string, Handlebars.TemplateDelegate>();

/** Compiling costs more than filling in, and a booklet is filled in twice: once to learn which letters it needs. */
function compiled(text: string): Handlebars.TemplateDelegate {
  if (compiledByText.size >= MOST_REMEMBERED) compiledByText.clear();
  const template = compiledByText.get(text) ?? Handlebars.compile(text, OPTIONS);
  compiledByText.set(text, template);
  return template;
}

const STEPS_A_PART = 50;

/** Partials and loops inside one another multiply, and a campaign may bring its own. */
function counted(part: Handlebars.TemplateDelegate): Handlebars.TemplateDelegate {
  return (context, options) => {
    spend(STEPS_A_PART);
    return part(context, options);
  };
}

function each(this: unknown, items: unknown, options: Handlebars.HelperOptions): string {
  return (Handlebars.helpers.each as Handlebars.HelperDelegate).call(this, items, {
    ...options,
    fn: counted(options.fn),
  });
}

/** Fills in one template. Every `.hbs` file beside it is a partial: `cover.hbs` is `{{> cover}}`. */
export function renderTemplate(templates: Templates, name: string, data: object): string {
  const partials = Object.fromEntries(
    Object.entries(templates)
      .filter(([file]) => file.endsWith(".hbs"))
      .map(([file, text]) => [file.slice(0, -".hbs".length), counted(compiled(text))]),
  );
  const template = compiled(templateText(templates, name));
  return within(ONE_DOCUMENT, () => template(data, { partials, helpers: { each } }));
}

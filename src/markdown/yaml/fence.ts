/** Text that was copied with the fence round it. The fence gives way to spaces, which keeps every place. */
export function withoutFence(text: string): string {
  const fenced = text.startsWith("```") && text.trimEnd().endsWith("\n```");
  return fenced ? text.replace(/^```.*/gm, (fence) => " ".repeat(fence.length)) : text;
}

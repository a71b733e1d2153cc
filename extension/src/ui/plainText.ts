/** Notifications turn `[label](command:…)` into a link that runs the command, and file names can hold such text. */
export function plainText(message: string): string {
  return message.replaceAll("](", "]\u200b(");
}

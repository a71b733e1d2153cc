// Finds the addresses in CSS and in srcset. One that is missed only fails to load: the content policy is the guard.

export type Replace = (address: string, isImport: boolean) => Promise<string>;

const COMMENT = String.raw`/\*[^]*?\*/`;
const STRING = String.raw`"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*'`;
const URL_FUNCTION = String.raw`url\(\s*(?<inUrl>${STRING}|(?:\\[^]|[^\s"'()\\])*)\s*\)`;
const CSS_TOKENS = new RegExp(
  String.raw`${COMMENT}|\\[^]|(?<atImport>@import\s*)?(?:${URL_FUNCTION}|(?<string>${STRING}))`,
  "gi",
);
const SRCSET_ADDRESSES = /(?<=(?:^|,)\s*)[^\s,]\S*?(?=,?(?:\s|$))/g;

export function replaceInCss(css: string, replace: Replace): Promise<string> {
  return replaceMatches(css, CSS_TOKENS, async ({ 0: token, groups: { atImport = "", inUrl, string } = {} }) => {
    const written = inUrl ?? (atImport && string);
    if (!written) return token;
    const address = written.replace(/^(["'])(.*)\1$/s, "$2").replace(/\\([^0-9a-f])/gi, "$1");
    const replaced = await replace(address, atImport !== "");
    return replaced === address ? token : `${atImport}url("${replaced}")`;
  });
}

export function replaceInSrcset(srcset: string, replace: Replace): Promise<string> {
  return replaceMatches(srcset, SRCSET_ADDRESSES, ([address]) => replace(address, false));
}

async function replaceMatches(
  text: string,
  pattern: RegExp,
  replace: (match: RegExpMatchArray) => Promise<string>,
): Promise<string> {
  const replacements = await Promise.all([...text.matchAll(pattern)].map(replace));
  let next = 0;
  return text.replace(pattern, (match) => replacements[next++] ?? match);
}

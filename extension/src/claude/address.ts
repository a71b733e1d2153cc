export const ANTHROPIC_ADDRESS = "https://api.anthropic.com";

/** Where requests go, and the key that the editor's own environment holds for that place. */
export interface Endpoint {
  readonly address: string;
  readonly origin: string;
  readonly inheritedKey: string;
}

export function endpointOf(baseUrl: string, inherited: NodeJS.ProcessEnv): Endpoint {
  const usual = inherited.ANTHROPIC_BASE_URL?.trim() || ANTHROPIC_ADDRESS;
  const address = baseUrl || usual;
  const origin = originOf(address);
  const inheritedKey = origin === originOf(usual) ? (inherited.ANTHROPIC_API_KEY?.trim() ?? "") : "";
  return { address, origin, inheritedKey };
}

/** Empty for what is no web address. It leaves out the password that an address may hold. */
function originOf(address: string): string {
  return /^https?:\/\//i.test(address) && URL.canParse(address) ? new URL(address).origin : "";
}

import { type ExtensionContext, window } from "vscode";
import { Cancelled } from "../failure";
import { proxyVariables } from "../install/network";
import { claudeBaseUrl, networkSettings } from "../settings";
import { ANTHROPIC_ADDRESS, type Endpoint, endpointOf } from "./address";

const IN_USE = "claude.inUse";

/** The key and the user's consent. Each holds for one server, so that a new base URL gets neither unasked. */
export class Account {
  constructor(private readonly context: ExtensionContext) {}

  /**
   * For the server's environment: a workspace can have every message traced into the log, so none carries the key.
   * Empty until Claude is first used, since reading a secret may ask the user to unlock their keyring.
   */
  async variables(): Promise<NodeJS.ProcessEnv> {
    if (!this.context.globalState.get(IN_USE)) return {};
    const endpoint = endpointOf(claudeBaseUrl(), process.env);
    return {
      ...proxyVariables(networkSettings()),
      ANTHROPIC_BASE_URL: endpoint.address,
      ANTHROPIC_API_KEY: await this.keyFor(endpoint),
    };
  }

  /** Before a command that sends a design or code. Asks for what is still missing. */
  async prepareToSend(): Promise<void> {
    const endpoint = await this.use();
    const consent = `claude.consent ${endpoint.origin}`;
    if (!this.context.globalState.get(consent)) {
      await askToSend(endpoint.origin);
      await this.context.globalState.update(consent, true);
    }
    if (endpoint.origin === ANTHROPIC_ADDRESS && !(await this.keyFor(endpoint))) await this.askForKey();
  }

  async askForKey(): Promise<void> {
    const endpoint = await this.use();
    const key = await window.showInputBox({
      title: `API key for ${endpoint.origin}`,
      prompt: "It is kept in the editor's secret storage.",
      password: true,
      ignoreFocusOut: true,
      validateInput: (text) => (/^\s*[!-~]*\s*$/.test(text) ? undefined : "A key has no spaces. Copy it again."),
    });
    if (!key?.trim()) throw new Cancelled();
    await this.context.secrets.store(secretName(endpoint), key.trim());
  }

  async removeKey(): Promise<Endpoint> {
    const endpoint = await this.use();
    await this.context.secrets.delete(secretName(endpoint));
    return endpoint;
  }

  /** From now on, the server is started with the key and the address. */
  async use(): Promise<Endpoint> {
    const endpoint = endpointOf(claudeBaseUrl(), process.env);
    if (!endpoint.origin) {
      throw new Error("The API's address is not an http or https URL. Check the setting tracewind.claude.baseUrl.");
    }
    await this.context.globalState.update(IN_USE, true);
    return endpoint;
  }

  private async keyFor(endpoint: Endpoint): Promise<string> {
    return (await this.context.secrets.get(secretName(endpoint))) ?? endpoint.inheritedKey;
  }
}

function secretName({ origin }: Endpoint): string {
  return `claude.key ${origin}`;
}

async function askToSend(origin: string): Promise<void> {
  const detail =
    "The Claude engine sends the design, the code of the sections that it works on, their theme and your " +
    "instructions, and the requests are billed to your key. The local engine sends nothing. You are asked only once.";
  if (!(await window.showWarningMessage(`Send designs to ${origin}?`, { modal: true, detail }, "Send"))) {
    throw new Cancelled();
  }
}

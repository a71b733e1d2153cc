-- What a user does in Neovim. It writes what they saw to seen.json, for test_neovim.py to judge.
local PATIENCE_MS = 120000
local seen, messages = {}, {}

vim.notify = function(message) table.insert(messages, message) end

local function message_after(command)
  local count = #messages
  vim.cmd(command)
  assert(vim.wait(PATIENCE_MS, function() return #messages > count end), "No answer to " .. command)
  return messages[#messages]
end

local function text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, true), "\n") .. "\n"
end

-- A script's changes would otherwise all be one undo step.
local function edit(command)
  vim.cmd(command)
  vim.o.undolevels = vim.o.undolevels
end

seen.failure = message_after("TracewindGenerate missing.png")
seen.summary = message_after("TracewindGenerate landing.png")
seen.generated = text()
seen.saved = table.concat(vim.fn.readfile("landing.html", "b"), "\n")
assert(vim.wait(PATIENCE_MS, function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end), "The server did not attach")

assert(vim.fn.search("<img") > 0)
seen.image_line = vim.api.nvim_get_current_line()
vim.cmd("normal lK")
assert(vim.wait(PATIENCE_MS, function() return vim.b.lsp_floating_preview ~= nil end), "No hover")
seen.hover = text(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview))

edit([[/<footer/s/<footer/<!-- 🥾 é --><footer/]])
edit([[/<h1/s/Walk further/🥾 Run faster/]])
seen.edited = text()
message_after(".TracewindRegenerate")
seen.regenerated = text()
vim.cmd("undo")
seen.undone = text()

edit([[/<footer/s/class="/class="rotate-3 /]])
vim.cmd("silent write")
seen.has_new_class = vim.wait(PATIENCE_MS, function()
  return table.concat(vim.fn.readfile("landing.assets/styles.css")):find(".rotate-3", 1, true) ~= nil
end)

vim.fn.writefile({ "<p>Above</p>", "<p>Below</p>" }, "own.html")
vim.cmd("edit +2 own.html")
message_after("TracewindInsert landing.png")
seen.inserted = text()

vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")

-- Drives the server from a real editor, with the set-up that users copy.
-- Run in a folder made by `cardwright new`: nvim --headless -u NONE -c 'luafile test.lua'

local PATIENCE = 30000

local function wait_for(what, condition)
  assert(vim.wait(PATIENCE, condition, 20), "timed out waiting for " .. what)
end

local function request(method, line, character, more)
  local params = vim.tbl_extend("force", {
    textDocument = { uri = vim.uri_from_bufnr(0) },
    position = { line = line, character = character },
  }, more or {})
  local _, response = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, PATIENCE)))
  return assert(response.result, method .. " gave nothing")
end

local function run()
  dofile(vim.fn.fnamemodify(debug.getinfo(1, "S").source:sub(2), ":h") .. "/cardwright.lua")
  vim.cmd("edit typed.card")
  local step = 'Resolve: exile all creatures named "Æon–🂡" with flyng'
  vim.api.nvim_buf_set_lines(0, 0, -1, false, { "Typed", "{1}{W}", "Sorcery", "Spell", step })

  wait_for("a diagnostic", function()
    return #vim.diagnostic.get(0) == 1 and vim.diagnostic.get(0)[1].lnum == 4
  end)
  local found = vim.diagnostic.get(0)[1]
  assert(step:sub(found.col + 1, found.end_col) == "flyng", "the diagnostic is at the wrong place")

  local encoding = (vim.lsp.get_clients or vim.lsp.get_active_clients)()[1].offset_encoding
  local at = { line = 4, character = 0 }
  local action = request("codeAction", 4, 0, { range = { start = at, ["end"] = at }, context = { diagnostics = {} } })[1]
  vim.lsp.util.apply_workspace_edit(action.edit, encoding)
  wait_for("the fix to clear it", function()
    return #vim.diagnostic.get(0) == 0
  end)

  assert(request("completion", 4, #"Resolve: exi").items[1].label == "exile", "completion lacks `exile`")
  assert(request("hover", 0, 0).contents.value:find("Exile all creatures"), "hover lacks the rules text")
  local edits = request("formatting", 0, 0, { options = { tabSize = 2, insertSpaces = true } })
  vim.lsp.util.apply_text_edits(edits, vim.api.nvim_get_current_buf(), encoding)
  assert(vim.fn.getline(2) == "1 W", "the cost was not formatted")
end

local passed, reason = pcall(run)
io.stderr:write(passed and "Neovim: passed\n" or ("Neovim: " .. tostring(reason) .. "\n"))
vim.cmd(passed and "qall!" or "cquit")

-- Neovim, set up with the manual's own lines, talks to the `rbc` on the PATH. It runs from the top
-- of the repository.

local manual = table.concat(vim.fn.readfile("docs/editors.md"), "\n")
local setup = assert(manual:match("```lua\n(.-)```")):gsub("/path/to/rbc", function()
  return vim.fn.getcwd()
end)
assert(loadstring(setup))()
-- Neovim does this itself after it has read `init.lua`.
vim.cmd("filetype off | filetype plugin indent on")

local function open(extension, lines)
  local path = vim.fn.tempname() .. extension
  vim.fn.writefile(lines, path)
  vim.cmd.edit({ path, bang = true })
end

local function await(what, condition)
  assert(vim.wait(60000, condition, 20), "waited in vain for " .. what)
end

local function only_diagnostic()
  await("a diagnostic", function()
    return #vim.diagnostic.get(0) == 1
  end)
  local found = vim.diagnostic.get(0)[1]
  return { found.code, found.lnum, found.col, found.end_col }
end

local function hints_of_line(line)
  local labels = {}
  for _, found in ipairs(vim.lsp.inlay_hint.get({ bufnr = 0 })) do
    if found.inlay_hint.position.line == line then
      table.insert(labels, vim.inspect(found.inlay_hint.label))
    end
  end
  return table.concat(labels)
end

local function assert_equal(actual, expected)
  assert(vim.deep_equal(actual, expected), vim.inspect({ actual = actual, expected = expected }))
end

-- The columns count bytes, and this name takes 4, 2 or 1 units in the protocol's encodings.
open(".rbc", { "Tiger 20 20 0", "𠮷 80 20 90", "IF alive(𠮷) { Tigre SHOOT }", "Tiger SHOOT" })
assert_equal(only_diagnostic(), { "rbc::unknown_tank", 2, 17, 22 })

vim.api.nvim_win_set_cursor(0, { 3, 18 })
vim.lsp.buf.code_action({ context = { only = { "quickfix" } }, apply = true })
await("the fix", function()
  return vim.fn.getline(3) == "IF alive(𠮷) { Tiger SHOOT }" and #vim.diagnostic.get(0) == 0
end)
await("a hint that names the tank that is hit", function()
  return hints_of_line(2):find("𠮷") ~= nil
end)

open(".in", { "2 1", "Fox 0 0 0", "Owl 50 0 0", "0 Fix SHOOT", "0 0" })
assert_equal(vim.bo.filetype, "rbc-contest")
assert_equal(only_diagnostic(), { "rbc::unknown_tank", 3, 2, 5 })

print("Neovim got diagnostics, a fix and hints\n")

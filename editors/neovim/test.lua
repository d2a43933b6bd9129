-- Uses each language as an author would, on the files of editors/samples.
local cases = {
  {
    file = 'sample.ips',
    typo = { 'oval', 'ovla' },
    hover = { 'oval', 'oval(' },
    rename = { 'radius', 'reach', count = 3 },
    untidy = { 'size 8x8', 'size    8x8' },
    hints = { ': i32', 'rx =', '→' },
    captures = { asset = 'keyword', ['// A'] = 'comment' },
  },
  {
    file = 'sample.motion',
    typo = { 'head', 'haed' },
    hover = { 'head', 'nod' },
    rename = { 'deep', 'far', count = 2 },
    untidy = { 'nod head', 'NOD   head' },
    hints = { 'deep:', 'ends 0.3 s' },
    captures = { define = 'keyword', ['15'] = 'number' },
  },
  {
    file = 'sample.mesa',
    typo = { 'cartulina', 'cartulnia' },
    hover = { 'cartulina', 'cartulina' },
    rename = { 'HARINA', 'TRIGO', count = 2 },
    untidy = { 'pon: cartulina', 'pon:    cartulina' },
    hints = { '0:00' },
    captures = { MESA = 'keyword', ['LA RECETA'] = 'markup.heading' },
  },
}

local function text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, true), '\n')
end

--- Puts the cursor on the first place where `word` stands, and gives its row and column.
local function go_to(word)
  vim.api.nvim_win_set_cursor(0, { 1, 0 })
  assert(vim.fn.search([[\C\V]] .. word, 'c') > 0, word)
  return vim.fn.line('.') - 1, vim.fn.col('.') - 1
end

local function replace(old, new)
  local row, column = go_to(old)
  vim.api.nvim_buf_set_text(0, row, column, row, column + #old, { new })
end

local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

local function hints()
  local labels = vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):map(function(hint)
    local label = hint.inlay_hint.label
    return type(label) == 'string' and label or label[1].value
  end)
  return labels:join('\n')
end

local function await(what, holds)
  if not vim.wait(20000, holds, 20) then
    error(('no %s\n-- text\n%s\n-- hints\n%s'):format(what, text(), hints()))
  end
  io.write('  ', what, '\n')
end

local function use(case)
  vim.cmd.edit(case.file)
  local original = text()
  await('server', function()
    return #vim.lsp.get_clients({ bufnr = 0, name = 'retablo' }) == 1
  end)

  assert(vim.treesitter.highlighter.active[vim.api.nvim_get_current_buf()], 'tree-sitter is off')
  assert(not vim.treesitter.get_parser():parse()[1]:root():has_error())
  assert(vim.treesitter.query.get(vim.bo.filetype, 'folds'))
  for word, capture in pairs(case.captures) do
    await(('@%s on %s'):format(capture, word), function()
      local captures = vim.treesitter.get_captures_at_pos(0, go_to(word))
      return #captures > 0 and vim.startswith(captures[#captures].capture, capture)
    end)
  end

  for _, label in ipairs(case.hints) do
    await('hint with ' .. label, function()
      return hints():find(label, 1, true) ~= nil
    end)
  end

  replace(unpack(case.typo))
  await('diagnostic', function()
    return #errors() > 0
  end)
  vim.api.nvim_win_set_cursor(0, { errors()[1].lnum + 1, errors()[1].col })
  vim.lsp.buf.code_action({ context = { only = { 'quickfix' } } })
  await('fix', function()
    return text() == original and #errors() == 0
  end)

  go_to(case.hover[1])
  vim.lsp.buf.hover()
  await('hover', function()
    local float = vim.b.lsp_floating_preview
    local shown = float and vim.api.nvim_win_is_valid(float) and text(vim.api.nvim_win_get_buf(float)) or ''
    return shown:find(case.hover[2], 1, true) ~= nil and not shown:find('data:image', 1, true)
  end)

  local renamed, count = original:gsub(case.rename[1], case.rename[2])
  assert(count == case.rename.count)
  go_to(case.rename[1])
  vim.lsp.buf.rename(case.rename[2])
  await('rename', function()
    return text() == renamed
  end)

  replace(unpack(case.untidy))
  vim.cmd('silent write')
  await('format on save', function()
    return table.concat(vim.fn.readfile(case.file), '\n') == renamed
  end)

  local opened
  vim.ui.open = function(url)
    opened = url
  end
  vim.cmd.RetabloPreview()
  await('preview', function()
    return opened ~= nil and vim.startswith(opened, 'http://127.0.0.1:')
  end)
end

vim.notify = function(message, level)
  assert(level ~= vim.log.levels.ERROR, message)
end
vim.ui.select = function(items, _, choose)
  choose(items[1], 1)
end
for _, case in ipairs(cases) do
  io.write(case.file, '\n')
  use(case)
end

io.write('settings\n')
vim.cmd.edit('sample.motion')
local client = vim.lsp.get_clients({ name = 'retablo' })[1]
client.settings.retablo.inlayHints.lineEnds = false
client:notify('workspace/didChangeConfiguration', { settings = client.settings })
await('hint switched off', function()
  return hints() == 'far:'
end)

vim.cmd('normal! Gorepeat 2:\rnod')
await('indentation under a header', function()
  return vim.endswith(text(), '\nrepeat 2:\n  nod')
end)

-- What Neovim asks after each edit would be refused once the server has shut down.
vim.wait(500)

-- Copy this to ~/.config/nvim/plugin/cardwright.lua.

local config = { name = "cardwright", cmd = { "cardwright", "lsp" }, root_dir = vim.fn.getcwd() }
local client

vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = { "*.card", "*.scenario" },
  callback = function(event)
    local buffer = vim.bo[event.buf]
    buffer.filetype = "cardwright"
    buffer.commentstring = "# %s"
    buffer.expandtab, buffer.shiftwidth = true, 2
    buffer.omnifunc = "v:lua.vim.lsp.omnifunc"
    if vim.lsp.start then
      vim.lsp.start(config, { bufnr = event.buf })
    else -- Neovim 0.7
      client = client or vim.lsp.start_client(config)
      vim.lsp.buf_attach_client(event.buf, client)
    end
  end,
})

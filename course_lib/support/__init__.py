"""What every package needs and none owns: errors, input checks, tables, safe writing, notebooks."""

# Saves the table in clean.csv in each of R's common ways.
table <- read.csv("clean.csv", check.names = FALSE)
options <- expand.grid(
  sep = c(" ", "\t", ",", ";"), dec = c(".", ","), na = c("NA", ""),
  quote = c(TRUE, FALSE), names = c("none", "numbers", "words", "headed"), stringsAsFactors = FALSE
)
for (i in which(options$sep != options$dec)) with(options[i, ], {
  if (names == "words") rownames(table) <- paste0("case", letters[seq_len(nrow(table))])
  file <- sprintf("out/sep=%d,dec=%s,na=%s,quote=%s,names=%s", utf8ToInt(sep), dec, na, quote, names)
  write.table(table, file, sep = sep, dec = dec, na = na, quote = quote,
    row.names = names != "none", col.names = if (names == "headed") NA else TRUE)
})
write.table(table, "out/default-table")
write.csv(table, "out/default-csv")
write.csv2(table, "out/default-csv2")
capture.output(print(table), file = "out/printed")

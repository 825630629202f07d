# Grows a full rpart tree on each CSV file named on the command line; y is the target.
# Prints three lines for each: its nodes' numbers, their columns, and the leaf of every row.
library(rpart)
full <- rpart.control(
  minsplit = 2, minbucket = 1, cp = -1, xval = 0, maxsurrogate = 0, maxcompete = 0
)
for (file in commandArgs(trailingOnly = TRUE)) {
  fit <- rpart(y ~ ., read.csv(file, stringsAsFactors = TRUE), control = full)
  nodes <- row.names(fit$frame)
  cat(nodes, "\n")
  cat(as.character(fit$frame$var), "\n")
  cat(nodes[fit$where], "\n")
}

# Cross-validates a regression tree of the given depth on each CSV file, in the folds that it names.
# Prints three lines for each, from the root alone to the whole tree: cp, xerror and xstd.
library(rpart)
arguments <- commandArgs(trailingOnly = TRUE)
for (file in arguments[-1]) {
  rows <- read.csv(file)
  fit <- rpart(y ~ x, rows, control = rpart.control(
    minsplit = 2, minbucket = 1, cp = 0, maxdepth = as.integer(arguments[1]), xval = rows$fold
  ))
  for (name in c("CP", "xerror", "xstd")) cat(sprintf("%.17g", fit$cptable[, name]), "\n")
}

import java.io.BufferedReader;
import java.io.FileReader;
import java.io.InputStreamReader;
import weka.classifiers.trees.J48;
import weka.core.Instances;

/** Reads an ARFF file once. For each line of input, builds a pruned J48 and prints the seconds. */
public class J48Timer {
  public static void main(String[] arguments) throws Exception {
    Instances rows = new Instances(new FileReader(arguments[0]));
    rows.setClassIndex(rows.numAttributes() - 1);
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
    while (requests.readLine() != null) {
      long start = System.nanoTime();
      new J48().buildClassifier(rows);
      System.out.println((System.nanoTime() - start) / 1e9);
    }
  }
}

import java.io.BufferedReader;
import java.io.FileReader;
import java.io.InputStreamReader;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import weka.classifiers.trees.J48;
import weka.classifiers.trees.j48.C45Split;
import weka.classifiers.trees.j48.ClassifierSplitModel;
import weka.classifiers.trees.j48.ClassifierTree;
import weka.classifiers.trees.j48.Distribution;
import weka.core.Instances;

/**
 * Reads one job a line (an ARFF file's name, then J48's options) and prints one line of JSON for
 * each. Rows without a class are the queries. J48 prints its trees rounded, so this reads its fields.
 */
public class J48Oracle {
  public static void main(String[] arguments) throws Exception {
    BufferedReader jobs = new BufferedReader(new InputStreamReader(System.in));
    for (String job = jobs.readLine(); job != null; job = jobs.readLine()) {
      String[] words = job.split(" ");
      Instances rows;
      try (FileReader file = new FileReader(words[0])) {
        rows = new Instances(file);
      }
      rows.setClassIndex(rows.numAttributes() - 1);
      J48 learner = new J48();
      learner.setOptions(Arrays.copyOfRange(words, 1, words.length));
      // Left in, the queries would count as rows when J48 moves a threshold onto a known value.
      Instances training = new Instances(rows);
      training.deleteWithMissingClass();
      learner.buildClassifier(training);

      List<String> answers = new ArrayList<>();
      for (int i = 0; i < rows.numInstances(); i++) {
        if (rows.instance(i).classIsMissing()) {
          answers.add(Arrays.toString(learner.distributionForInstance(rows.instance(i))));
        }
      }
      ClassifierTree root = (ClassifierTree) field(J48.class, "m_root", learner);
      String tree = describe(root, model(root).distribution().maxClass());
      System.out.println("[" + tree + ", " + answers + "]");
    }
  }

  /** [class, class weights, column, threshold, children] */
  static String describe(ClassifierTree node, int label) throws Exception {
    Distribution tally = model(node).distribution();
    double[] counts = new double[tally.numClasses()];
    Arrays.setAll(counts, tally::perClass);
    String test = "null, null";
    List<String> children = new ArrayList<>();
    if (!(Boolean) field(ClassifierTree.class, "m_isLeaf", node)) {
      C45Split split = (C45Split) model(node);
      test = split.attIndex() + ", " + field(C45Split.class, "m_splitPoint", split);
      ClassifierTree[] sons = (ClassifierTree[]) field(ClassifierTree.class, "m_sons", node);
      for (int i = 0; i < sons.length; i++) {
        children.add(describe(sons[i], tally.maxClass(i)));
      }
    }
    return "[" + label + ", " + Arrays.toString(counts) + ", " + test + ", " + children + "]";
  }

  static ClassifierSplitModel model(ClassifierTree node) throws Exception {
    return (ClassifierSplitModel) field(ClassifierTree.class, "m_localModel", node);
  }

  static Object field(Class<?> owner, String name, Object object) throws Exception {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(object);
  }
}

// Holds one matrix in every form that the header and the gdb commands know. It sends them if it is given an argument.
#include <Eigen/Sparse>
#include <opencv2/core.hpp>

#include <array>

#include <tenscope_send.h>

// NOLINTBEGIN(readability-identifier-naming, misc-const-correctness, modernize-avoid-c-arrays): as in C.
namespace {

struct taco_tensor_t {
    int32_t order;
    const int32_t* dimensions;
    int32_t csize;
    const int32_t* mode_ordering;
    const int32_t* mode_types;
    const void* const* const* indices;
    const void* vals;
};

struct cs {
    int64_t m;
    int64_t n;
    const int64_t* p;
    const int64_t* i;
    const double* x;
    int64_t nz;
};

struct cholmod_sparse {
    size_t nrow;
    size_t ncol;
    const void* p;
    const void* i;
    const void* nz;
    const void* x;
    const void* z;
    int stype;
    int itype;
    int xtype;
    int dtype;
    int packed;
};

void stopHere() {}

} // namespace

int main(int argc, char** /*argv*/) // NOLINT(bugprone-exception-escape): that fails the test.
{
    Eigen::MatrixXd dense{{1, 0, 2}, {0, 0, 3}};
    Eigen::Matrix<float, 2, 3, Eigen::RowMajor> fixed = dense.cast<float>();
    Eigen::SparseMatrix<double> columns = dense.sparseView();
    Eigen::SparseMatrix<std::complex<float>, Eigen::RowMajor, int64_t> rows = columns.cast<std::complex<float>>();
    Eigen::SparseVector<double> vector = columns.col(2);
    Eigen::SparseMatrix<double> loose(2, 3);
    loose.reserve(Eigen::VectorXi::Constant(3, 2));
    loose.insert(1, 2) = 3;
    loose.insert(0, 0) = 1;
    loose.insert(0, 2) = 2;

    Eigen::MatrixXd padded{{7, 7, 7}, {1, 0, 2}, {0, 0, 3}};
    [[maybe_unused]] Eigen::Ref<Eigen::MatrixXd> ref = padded.bottomRows(2);
    [[maybe_unused]] Eigen::Map<Eigen::Matrix<float, 2, 3, Eigen::RowMajor>> denseMap(fixed.data());

    std::vector<int> pos{0, 2, 3};
    std::vector<int> crd{0, 2, 2};
    std::vector<int> row{0, 0, 1};
    std::vector<double> vals{1, 2, 3};
    const std::array<int64_t, 4> columnStarts{0, 1, 1, 3};
    const std::array<int64_t, 3> rowOf{0, 0, 1};
    Eigen::Map<Eigen::SparseMatrix<double, Eigen::RowMajor>> map(2, 3, 3, pos.data(), crd.data(), vals.data());
    const int* barePos = pos.data();
    const int* bareCrd = crd.data();

    const std::array<int32_t, 2> shape{2, 3};
    const std::array<int32_t, 2> zeroOne{0, 1};
    const std::array<const void*, 2> level{barePos, bareCrd};
    const std::array<const void* const*, 2> levels{nullptr, level.data()};
    taco_tensor_t taco{2, shape.data(), 64, zeroOne.data(), zeroOne.data(), levels.data(), vals.data()};
    [[maybe_unused]] cs csparse{2, 3, columnStarts.data(), rowOf.data(), vals.data(), -1};
    [[maybe_unused]] cholmod_sparse upper{
        3, 3, columnStarts.data(), rowOf.data(), nullptr, vals.data(), nullptr, 1, 2, 1, 0, 1};

    if (argc == 1) {
        stopHere();
        vals[2] = 9;
        stopHere();
        return 0;
    }
    const cv::Mat image = (cv::Mat_<uint8_t>(2, 4) << 1, 0, 2, 7, 0, 0, 3, 7);
    const Eigen::SparseMatrix<double> turned = columns.transpose();
    const int overrun[] = {0, 2, 900};
    const int unfinished[] = {0, 2, 0};
    const int plainCrd[] = {0, 2, 2};
    const std::array results{tenscope::send("dense", dense),
                             tenscope::send("fixed", fixed),
                             tenscope::send("columns", columns),
                             tenscope::send("rows", rows),
                             tenscope::send("loose", loose),
                             tenscope::send("map", map),
                             tenscope::send("vector", vector),
                             tenscope::send("transpose", turned.transpose()),
                             tenscope::send("sum", (2 * columns) - loose),
                             tenscope::send("block", dense.block(0, 0, 2, 3)),
                             tenscope::send("image", image.colRange(0, 3)),
                             tenscope::send_csr("csr", 2, 3, barePos, bareCrd, vals.data()),
                             tenscope::send_csc("csc", 2, 3, columnStarts, rowOf, vals),
                             tenscope::send_coo(R"(a "coo"\)", {2, 3}, 3, {row.data(), crd.data()}, vals),
                             tenscope::send_taco("taco", taco),
                             tenscope::send_csr("overrun", 2, 3, overrun, plainCrd, vals),
                             tenscope::send_csr("unfinished", 2, 3, unfinished, bareCrd),
                             !tenscope::send_csr("short", 3, 3, pos, crd, vals)};
    return std::ranges::count(results, false) == 0 ? 0 : 1;
}
// NOLINTEND(readability-identifier-naming, misc-const-correctness, modernize-avoid-c-arrays)

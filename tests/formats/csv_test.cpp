#include "base/error.hpp"
#include "formats/table/csv_reader.hpp"
#include "formats/table/csv_writer.hpp"

#include <doctest/doctest.h>

using namespace diorama;

namespace {

/// The x and y of every row, in one list.
std::vector<double> points_of(std::string_view text) {
    const CsvTable table = read_csv_table(text, "t.csv");
    std::vector<double> numbers;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        numbers.push_back(table.number(row, table.header.find({"x"}).value_or(0)));
        numbers.push_back(table.number(row, table.header.find({"y"}).value_or(1)));
    }
    return numbers;
}

std::string complaint_about(std::string_view text) {
    try {
        points_of(text);
    } catch (const Error& error) {
        return error.what();
    }
    return "none";
}

} // namespace

TEST_CASE("a table reads the same however it was saved") {
    for (const std::string text : {
             "x,y\n1.5,-2\n1234.25,4\n",
             "1.5,-2\n1234.25,4",
             "1,5;-2\n1234,25;4\n",
             "  1.5 \t -2\n1234.25 4  \n",
             "x;y\n1,5;-2\n1.234,25;4\n",
             "X [m]\tY (m)\n1,5\t-2\n1234,25\t+4\n",
             "# x_m, y_m\n1.5, -2\n# a pause\n1234.25, 4\n",
             "sep=;\nLap 3, dry;;\n;;\nx;y;\n1,5;\u22122;\n;;\n1234,25;4;\n\n",
             "Lap 3,\n1.5,-2\n1234.25,4\n",
             "x,y\nm,m\n1.5,-2\n1234.25,4\n",
             "y [m] x [m]\n-2 1.5\n4 1234.25\n",
             "Lap 3, with x and y in metres\ny,x\n-2,1.5\n4,1234.25\n",
             "# x and y in metres\n1.5,-2\n1234.25,4\n",
             "y,x\n# x and y in metres\n-2,1.5\n4,1234.25\n",
             "note,y,x\n\"a, \"\"b\"\"\nc\",-2,\"1.5\"\n,4,\"1,234.25\"\n",
         }) {
        CAPTURE(text);
        CHECK(points_of(text) == std::vector<double>{1.5, -2, 1234.25, 4});
    }
}

TEST_CASE("headings part into names and units") {
    const CsvHeader header = read_csv_table("x_cm,Y / mm,Flight Time (ms),q[0],w_tr_left_m\n1,2,3,4,5\n", "").header;
    std::string parts;
    for (const CsvHeading& heading : header.headings) parts += heading.name + ':' + heading.unit + ' ';
    CHECK(parts == "x:cm y:mm flight_time:ms q[0]: w_tr_left:m ");
    CHECK(metres_per("cm") == 0.01);
    CHECK(power_of_ten_seconds("us") == -6);
    CHECK_FALSE(metres_per("px"));
}

TEST_CASE("headings that name something else are not mistaken for a title") {
    CHECK(read_csv_table("lat,lon\n35.1,139.2\n", "").header.headings.size() == 2);
}

TEST_CASE("a bad row is named by its line") {
    CHECK(complaint_about("x,y\n1,2\n\n3,four\n").starts_with("t.csv:4: 'y' is 'four', not a number"));
    CHECK(complaint_about("x,y,note\n1,2,\"a\nb\"\n3\n").starts_with("t.csv:4: 'y' is empty"));
    CHECK(complaint_about("x,y\n1,5,2,5\n").starts_with("t.csv:2: the row has 4 cells"));
    CHECK(complaint_about("x,y\n1,2\n#N/A,3\n").starts_with("t.csv:3: 'x' is '#N/A'"));
    CHECK(complaint_about("x,y\n1,2\n3,\"4\n").starts_with("t.csv:3: a quote is never closed"));
    CHECK(complaint_about("x;y\n0,5;1.234\n").find("over 1000 or one with decimals") != std::string::npos);
    CHECK(complaint_about("% x y\n1 2\n").starts_with("t.csv:1: 3 headings stand over rows of 2 cells"));
    CHECK(complaint_about("x,y\n").starts_with("t.csv: it holds no rows"));
}

TEST_CASE("a stream is cut only between rows") {
    CHECK(whole_csv_rows("1,\"a\"\n2,\"b\n", {}) == 6);
    CHECK(whole_csv_rows("1,5\" pipe\n", {}) == 10);
}

TEST_CASE("text cells stay text") {
    CHECK(csv_text_cell("area_1") == "area_1");
    CHECK(csv_text_cell("-12") == "-12");
    CHECK(csv_text_cell("=1+1") == "'=1+1");
    CHECK(csv_text_cell("a,\"b\"\nc") == "\"a,\"\"b\"\" c\"");
}

TEST_CASE("the headings and row labels of pandas are no data") {
    CHECK(points_of(",0,1\n0,100.5,7\n1,150.5,8\n") == std::vector{100.5, 7.0, 150.5, 8.0});
    CHECK(points_of(";0;1\n4;1,5;7\n") == std::vector{1.5, 7.0});
    CHECK(points_of(",x,y\n0,100.5,7\n") == std::vector{100.5, 7.0});
    CHECK(read_csv_table("0,1\n100.5,7\n", "t").warnings.size() == 1);
    CHECK(read_csv_table("0,0\n100.5,7\n", "t").warnings.empty());
}

TEST_CASE("a mark that may part thousands is never guessed in silence") {
    CHECK(complaint_about("x;y\n950;0\n1.000;0\n1.050;0\n").starts_with("t.csv:3: '1.000' could be a decimal number"));
    CHECK(complaint_about("x\ty\n1,050\t0\n950\t0\n").starts_with("t.csv:2: '1,050' could be a decimal number"));
    CHECK(read_csv_table("x;y\n1.000;0\n1.050;0\n", "t").warnings.size() == 1);
    CHECK(read_csv_table("x;y\n950;0\n1.000;0.5\n", "t").warnings.empty());
    CHECK(read_csv_table("x,y\n950,0\n1.000,0\n", "t").warnings.empty());
}

TEST_CASE("under the headings that are asked for, rows may begin with text") {
    const auto has_latitude = [](const CsvHeader& header) { return header.find({"lat"}).has_value(); };
    const CsvTable table = read_csv_table("time,name,lat,lon\n2026-05-01T10:00:00Z,a b,48.5,11\n", "t", has_latitude);
    CHECK(table.number(0, 2) == 48.5);
}

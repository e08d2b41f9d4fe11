#include "envsim/fixtures.hpp"
#include "envsim/trace/text/text_sources.hpp"

#include <fmt/format.h>

#include <numeric>

using namespace diorama;
using namespace diorama::envsim;
using namespace diorama::envsim::testing;

namespace {

std::string twist(double x, double y, double z) {
    TextBuffer bytes;
    bytes.binary(std::array<std::uint32_t, 6>{0x12345678, 1, 24, 72, 72, 0}).binary(std::array{x, y, z, 0.0, 0.0, 0.0});
    return std::string(bytes.view());
}

} // namespace

TEST_CASE("every kind of trace is recognised, and brought to seconds and the world frame") {
    const std::map<std::string, std::string> times{
        {"t,x,y,z\n0.50,1,2,3\n", "0.50"},
        {"+.5 1 2 3\n", "0.5"},
        {"# format: timestamp tx ty tz qx qy qz qw\n4 1 2 3 0 0 0 1\n", "4"},
        {"Flight 7\nZ [cm];Y [m];X [mm];Time (ms)\n300;2;1000;1,5\n", "0.0015"},
        {"t,north,east,down\n7,1,-2,-3\n", "7"},
        {"timestamp,X,Y,Z,Rx,Ry,Rz\n14000,1,-2,-3,0,0,0\n", "0.014000"},
        {"timestamp,ref_lat,x,y,z,xy_valid,z_valid\n1500000,nan,1,-2,-3,1,1\n", "1.500000"},
        {"VehicleName\tTimeStamp\tPOS_X\tPOS_Y\tPOS_Z\tImageFile\nA\t1500\t1\t-2\t-3\ta.png\n", "1.500"},
        {"# a walk round the lab, with a camera in hand\n1.706282470098386526e+09 1 2 3 0 0 0 1\n",
         "1706282470.098386526"},
        {"#timestamp [ns], p_RS_R_x [m], p_RS_R_y [m], p_RS_R_z [m]\n1403715524907143169,1,2,3\n",
         "1403715524.907143169"},
        {"#time(ns),px,py,pz,qw,qx,qy,qz\n1500,1,2,3,1,0,0,0\n", "0.000001500"},
        {"#sec,nsec,x,y,z\n1583836591,52000000,1,2,3\n", "1583836591.052000000"},
        {"TimeStamp,POS_X,POS_Y,POS_Z\n1500,1,-2,-3\n", "1.500"},
        {"timestamp,position[0],position[1],position[2]\n1500000,1,-2,-3\n", "1.500000"},
        {"x,y,z,latency_ms\n1,2,3,40\n", "0"},
        {"time_boot_ms,x,y,z,vx,vy,vz\n1500,1,-2,-3,0,0,0\n", "1.500"},
        {"%time,field.header.stamp,field.point.x,field.point.y,field.point.z\n9,0,1,2,3\n", "0.000000009"},
        {R"({"t": 4, "position": [1, 2, 3], "linear": {"x": 9, "y": 9, "z": 9}})", "4"},
        {R"({"t": 4, "linear": {"x": 1, "y": 2, "z": 3}})", "4"},
        {"1 0 0 -2 0 1 0 -3 0 0 1 1\n", "0"},
        {"%time,field.header.stamp,field.pose.position.x,field.pose.position.y,field.pose.position.z\n9,5,1,2,3\n",
         "0.000000005"},
        {R"({"t": 1403715524.907143169, "x": 1, "y": 2, "z": 3})", "1403715524.907143169"},
        {R"({"note": {"x": 9}, "position": [1, 2, 3], "time": 2e1})", "20"},
        {R"({"pose": {"position": {"x": 1, "y": 2, "z": 3}, "orientation": {"x": 0}}})", "0"},
        {std::string(twist_bytes, '\0') + twist(1, 2, 3), "0"},
        {"TimeUS,x,y,z\n1500,1,2,3\n", "0.001500"},
        {"TimeUS,C,PN,PE,PD\n1500,0,1,-2,-3\n", "0.001500"},
        {"header.stamp,x,y,z\n7.5,1,2,3\n", "7.5"},
        {"header.stamp.sec,header.stamp.nanosec,x,y,z\n7,5,1,2,3\n", "7.000000005"},
        {"timestamp,time_boot_ms,x,y,z\n1700000000.1,5000,1,-2,-3\n", "1700000000.1"},
        {"timestamp,LOCAL_POSITION_NED.x,LOCAL_POSITION_NED.y,LOCAL_POSITION_NED.z\n7.5,1,-2,-3\n", "7.5"},
        {"time,x,y,z\n2001-09-09T03:46:40.25+02:00,1,2,3\n", "1000000000.250"},
        {"x,y,z,logged\n1,2,3,2001/9/9 1:46:40\n", "1000000000"},
        {"date,time,x,y,z\n2001-09-09,01:46:40,1,2,3\n", "1000000000"},
        {"time,x,y,z\n00:01:02.5,1,2,3\n", "62.500"},
        {R"({"t_ms": 1500, "x": 1, "y": 2, "z": 3})", "1.500"},
        {R"({"time": "2001-09-09T01:46:40Z", "x": 1, "y": 2, "z": 3})", "1000000000"},
        {R"({"header": {"stamp": {"sec": 7, "nanosec": 5}}, "pose": {"position": [1, 2, 3]}})", "7.000000005"},
    };
    for (const auto& sample : times) {
        CAPTURE(sample.first);
        CHECK(read_trace(sample.first).rows() == sample.second + ",1,2,3");
    }
}

TEST_CASE("a plain table that shares a heading with a log is not turned over") {
    for (const char* trace : {"t,x,y,z,yawspeed\n7,1,2,3,0\n", "t,position[0],position[1],position[2]\n7,1,2,3\n",
                              "t,pos_x,pos_y,pos_z,VehicleName\n7,1,2,3,a\n", "timestamp,pos_x,pos_y,pos_z\n7,1,2,3\n"})
        CHECK(read_trace(trace).rows() == "7,1,2,3");
}

TEST_CASE("plain rows give the nearest double, however the shape of their numbers changes") {
    Random random(4);
    std::string trace = "t,x,y,z\n";
    std::vector<Vec3> positions;
    std::vector<double> times;
    for (int row = 0; row < 3000; ++row) {
        times.push_back(row / 8.0);
        trace += fmt::format("{}", times.back());
        Vec3& position = positions.emplace_back();
        for (int axis = 0; axis < 3; ++axis) {
            const double size = std::array{1.0, 30.0, 1e3, 1e5}[static_cast<std::size_t>((row / 3 + axis) % 4)];
            const std::string text = fmt::format("{:.{}f}", random.uniform(-size, size), (row / 5 + axis) % 9);
            position[axis] = std::stod(text);
            trace += ',' + text;
        }
        trace += '\n';
    }
    const Answers answers = answer({}, trace, {.decimals = 17, .columns = {"t", "x", "y", "z"}});
    CHECK(answers.numbers(0) == times);
    for (int axis = 0; axis < 3; ++axis)
        CHECK(std::ranges::equal(answers.numbers(1U + axis), positions, {}, {},
                                 [&](const Vec3& point) { return point[axis]; }));

    std::string rows;
    for (int row = 0; row < 20; ++row) rows += "1.5,2.5,3.5\n";
    for (const char* odd : {"1.5,2.:,3.5\n", "1.5,2./,3.5\n", "1.5,-.-,3.5\n", "1.5,2.5.3.5\n"})
        CHECK(fault_in_trace(fmt::format("x,y,z\n{0}{1}{0}", rows, odd)) == Contains("trace:22:"));
}

TEST_CASE("options place a trace in space and time") {
    CHECK(read_trace("0,1,2,3\n", {.frame = Frame::enu}).rows() == "0,2,-1,3");
    CHECK(read_trace("0,1,2,3\n", {.origin = Vec3(10, 20, 30), .yaw_deg = 90}).rows() == "0,8,21,33");
    CHECK(read_trace("5,1,2,3\n", {.format = TraceFormat::hakoniwa}).rows() == "0.000005,1,-2,-3");
    CHECK(read_trace("1,2,3\n1,2,3\n", {}, {.rate_hz = 8}).rows() == "0,1,2,3 0.125,1,2,3");
    const std::string four = "10,0,0,0\n11,0,0,0\n12,0,0,0\n13,0,0,0\n";
    CHECK(read_trace(four, {}, {.range = parse_time_range("11:13")}).numbers() == std::vector<double>{11, 12});
    CHECK(read_trace(four, {}, {.range = parse_time_range("+2:")}).numbers() == std::vector<double>{12, 13});
    const std::string fleet = "vehicle,t,x,y,z\na,0,1,1,1\nb,0,2,2,2\n";
    CHECK(read_trace(fleet, {.vehicle = "b"}).rows() == "0,2,2,2");
}

TEST_CASE("only a last pose that was cut off is forgiven") {
    for (const std::string& trace : {std::string("t,x,y,z\n0,1,2,3\n1,4,5"), std::string("t,x,y,z\n0,1,2,3\n1,4,5,"),
                                     std::string("{\"pos\": [1, 2, 3]}\n{\"pos\": [4, "), twist(1, 2, 3) + "xV4"}) {
        const Answers answers = read_trace(trace);
        CHECK(answers.rows() == "0,1,2,3");
        CHECK(answers.warnings.size() == 1);
    }
    CHECK(fault_in_trace("t,x,y,z\n0,1,2,3\n1,4,5\n") == Contains("trace:3: the row has 3 of"));
    CHECK(fault_in_trace("t,x,y,z\n0,1,2,3\n\n1,4,nan,6") == Contains("trace:4: 'y' is 'nan'"));
    CHECK(fault_in_trace("{\"pos\": [1, 2, 3]}\n{\"pos\": [4, \n") == Contains("trace:2:"));
    CHECK(fault_in_trace("{\"pos\": [1, 2, 3]}{\"pos\": [1, 2, 3]}\n") == Contains("trace:1:"));
    CHECK(fault_in_trace(twist(1, 2, 3) + std::string(twist_bytes, 'x')) == Contains("message 2: it is not a Twist"));
}

TEST_CASE("a table that is no trace is refused") {
    CHECK(fault_in_trace("t,poi_lat,poi_lon,alt\n0,35.1,139.2,10\n") ==
          Contains("trace:1: the headings 't,poi_lat,poi_lon,alt' name no position"));
    CHECK(fault_in_trace("t,x_px,y_px,z_px\n0,1,2,3\n") == Contains("the unit of 'x_px'"));
    CHECK(fault_in_trace("x,x,y,z\n0,1,2,3\n") == Contains("two columns are headed 'x'"));
    CHECK(fault_in_trace("1,2,3,4,5,6,7,8\n") == Contains("--trace-format"));
    CHECK(fault_in_trace("0 1 0 16 0 0 0 0 35.1 139.2 10 1\n") == Contains("no known trace"));
    CHECK(fault_in_trace("x;y;z\n900;0;1\n950;0;1\n1.000;0;1\n") == Contains("trace:4:"));
    CHECK(fault_in_trace("t,x,y,z\n") == Contains("no poses"));
}

TEST_CASE("rows flagged invalid are kept, even without a position") {
    const std::string log = "timestamp,x,y,z,xy_valid,z_valid\n0,nan,nan,1,0,1\n1,1,1,1,0,1\n2,1,1,1,1,1\n";
    CHECK(answer({}, log, {.decimals = 0, .columns = {"x", "temperature", "valid"}}).rows() == ",,0 1,15,0 1,15,1");
    const QueryOptions flags{.decimals = 0, .columns = {"x", "valid"}};
    const std::string odometry = "timestamp,position[0],position[1],position[2]\n0,nan,nan,nan\n1,1,1,1\n";
    CHECK(answer({}, odometry, flags).rows() == ",0 1,1");
    CHECK(fault_in_trace(odometry + "2,high,1,1\n") == Contains("trace:4:"));
    CHECK(answer({}, R"({"pos": [1, 2, 3], "valid": 1.0})", flags).rows() == "1,1");
    CHECK(fault_in_trace(R"({"pos": [1, 2, 3], "valid": "yes"})") == Contains("trace:1: 'valid' is"));
}

TEST_CASE("line numbers hold across blocks and quoted line ends") {
    std::string trace = "x,y,z,note\n";
    for (int row = 0; row < 9000; ++row) trace += "1,2,3,\"a\nb\nc\"\n";
    CHECK(read_trace(trace).findings.poses == 9000);
    CHECK(fault_in_trace(trace + "1,2,high,\n") == Contains("trace:27002: 'z'"));
}

TEST_CASE("a column that may be the time is named if it is not read") {
    CHECK(read_trace("date,x,y,z\n01/02/2024,1,2,3\n").warned() == Contains("'date' is not read as the time"));
    CHECK(read_trace(R"({"sim_time": 4, "pos": [1, 2, 3]})").warned() == Contains("'sim_time' is not read"));
}

// At the equator a degree is 110,574 m north and 111,319 m east.
TEST_CASE("tables in degrees give metres from home") {
    const TraceOptions reading{.home = {LonLat{10, 0}, 100}};
    for (const char* trace :
         {"lat,lon,alt\n0.001,10.001,130\n", "name;Longitude;Latitude;height\na;10,001;0,001;30\n",
          "latitude,longitude,poi_latitude,poi_longitude,altitude(m),curvesize(m)\n0.001,10.001,5,5,30,0\n",
          "latitude,longitude,height_above_takeoff(feet),altitude(feet)\n0.001,10.001,98.4,9\n",
          "OSD.latitude,OSD.longitude,OSD.height [ft],OSD.altitude [ft]\n0.001,10.001,98.4,9\n",
          "lat,lon,alt,relative_alt\n10000,100010000,130000,7000\n", R"({"lat": 0.001, "lon": 10.001, "alt": 130})"}) {
        CAPTURE(trace);
        CHECK(read_trace(trace, reading).rows() == "0,111,-111,30");
    }
    CHECK(read_trace("lat,lon,alt\n0,0,0\n0,10,50\n0.001,10,60\n").rows() == "0,,, 1,0,0,0 2,111,0,10");
    CHECK(fault_in_trace("lat,lon,alt\n0,10,0\n95,10,0\n") == Contains("trace:3: this is not a longitude"));
    CHECK(fault_in_trace("time,lat,lon,alt\n01/02/2024 10:00:00,0,10,0\n") == Contains("starts with the year"));
    CHECK(read_trace("lat,lon,alt\nN/A,,5\n0,10,5\n").rows() == "0,,, 1,0,0,0");
    CHECK(refusal_of_gate("lat,lon\n0,10\n") == Contains("no column of heights"));
}

TEST_CASE("rostopic's tables give fixes, and one child of /tf") {
    CHECK(read_trace("%time,field.status.status,field.latitude,field.longitude,field.altitude\n"
                     "1000000000,-1,1,1,0\n2000000000,0,1,1,5\n")
              .rows() == "1.000000000,0,0,-5 2.000000000,0,0,0");
    std::string tf = "%time";
    for (const char* name :
         {"header.seq", "header.stamp", "header.frame_id", "child_frame_id", "transform.translation.x",
          "transform.translation.y", "transform.translation.z", "qx", "qy", "qz", "qw"})
        tf += std::string(",field.transforms0.") + name;
    tf += "\n9,0,5,map,odom,7,7,7,0,0,0,1\n9,0,6,map,odom,7,7,7,0,0,0,1,0,8,odom,base,1,2,3,0,0,0,1\n";
    CHECK(read_trace(tf, {.topic = "/tf:base"}).rows() == "0.000000008,1,2,3");
    CHECK(fault_in_trace(tf) == Contains("both 'odom' and 'base'"));
}

TEST_CASE("steps add rows along the legs, a stretch at a time") {
    CHECK(read_trace("0,0,0,0\n3.0,6,0,0\n4,6,1,0\n", {}, {.step_m = 2}).rows() ==
          "0,0,0,0 1,2,0,0 2,4,0,0 3.0,6,0,0 4,6,1,0");
    CHECK(read_trace("0,0,0\n9000,0,0\n", {}, {.step_m = 1}).findings.poses == 9001);
    CHECK(read_trace("0,0,0\n30,40,0\n", {}, {.speed_m_s = 4}).numbers() == std::vector{0.0, 12.5});
}

TEST_CASE("a map file gives its track, and no gate passes on one that is not a single flight with heights") {
    const auto track = [](const char* name, const char* lat, const char* height) {
        return std::string("<trk><name>") + name + R"(</name><trkseg><trkpt lon="10" lat=")" + lat + "\">" + height +
               "</trkpt></trkseg></trk>";
    };
    const std::string two = "<gpx>" + track("a", "0", "<ele>5</ele>") + track("b", "0.01", "<ele>9</ele>") + "</gpx>";
    CHECK(read_trace(two).rows() == "0,0,0,0 1,1106,0,4");
    CHECK(refusal_of_gate(two) == Contains("2 tracks are not one flight"));
    CHECK(read_trace(two, {.vehicle = "b", .home = {LonLat{10, 0}, 0}}).rows() == "0,1106,0,9");
    CHECK(refusal_of_gate("<gpx>" + track("a", "0", "") + "</gpx>") == Contains("no heights"));
    CHECK(read_trace("<kml><Placemark><LineString><altitudeMode>relativeToGround</altitudeMode><coordinates>"
                     "10,0,30 10,0.001,40</coordinates></LineString></Placemark></kml>")
              .rows() == "0,0,0,30 1,111,0,40");
}

TEST_CASE("a long track on one line waits in a file, and takes the place of the route before it") {
    std::string route;
    std::string track;
    for (int i = 0; i < 70'000; ++i) {
        route += R"(<rtept lat="1" lon="1"/>)";
        track += R"(<trkpt lat="0" lon="10"><ele>)" + std::to_string(i) + "</ele></trkpt>";
    }
    const std::vector<double> heights = read_trace("<gpx><rte>" + route + "</rte><trk><trkseg>" + track +
                                                   "</trkseg></trk><rte>" + route + "</rte></gpx>")
                                            .numbers(3);
    std::vector<double> wanted(70'000);
    std::iota(wanted.begin(), wanted.end(), 0);
    CHECK(heights == wanted);
}

TEST_CASE("no gate passes on a table of /tf whose child's parent moves") {
    std::string table = "%time";
    for (const char* name :
         {"header.seq", "header.stamp", "header.frame_id", "child_frame_id", "transform.translation.x",
          "transform.translation.y", "transform.translation.z", "a", "b", "c", "d"})
        table.append(",field.transforms0.").append(name);
    table += "\n1,0,1,odom,base,1,2,3,0,0,0,1\n2,0,2,map,odom,9,0,0,0,0,0,1\n";
    CHECK(refusal_of_gate(table, {.frame = Frame::ros, .topic = "/tf:base"}) == Contains("'odom', which itself moves"));
    CHECK(refusal_of_gate(table, {.frame = Frame::ros, .topic = "/tf:base:odom"}) == "no error");
    CHECK(fault_in_trace(table, {.topic = "/tf:base:map"}) == Contains("give the bag itself"));
}

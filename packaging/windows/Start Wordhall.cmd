@echo off
if not exist "%~dp0program\wordhall.exe" goto still_zipped

rem Unlike cd, pushd works in a folder on a school's network.
pushd "%~dp0program"

rem In a window of its own, Ctrl-C stops Wordhall without the question "Terminate batch job?".
rem If Wordhall cannot start, the pause keeps its message on the screen.
start "Wordhall" cmd /c ".\wordhall.exe classroom & if errorlevel 1 pause"
exit /b 0

:still_zipped
echo Wordhall cannot start from inside its zip file.
echo Right-click the zip file, choose Extract All, and double-click Start Wordhall in the new folder.
pause
exit /b 1
